"""Whether the table's parts fit the screen and keep clear of each other."""

import secrets

from tests.support.screens import SETTLE

SIZES = [(360, 640), (640, 360), (844, 390), (1024, 768), (1366, 768), (1920, 1080)]
PARTS = """.facts, .tool-button, .seat, .well, .stock, .shown, .actions > button, .area,
    .sorter, .total, .rack-slots"""

# Wider than the fonts that players have, and alike on every machine: a monospaced letter takes
# 0.6 em, so here it takes 0.72, and a name's letter takes more than a bold W.
WIDE_FONT = """
    :root { --font-text: monospace !important; --font-display: monospace !important; }
    :not(.tile) { letter-spacing: 0.12em; }
    bdi:not(.tile) { letter-spacing: 0.55em; }
"""
# The page's policy forbids a style element, but not a constructed sheet.
RESTYLE = """(css) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(css);
}"""

# Names each element that leaves the screen, is too small for its content, or touches another.
_FIND_FAULTS = """(selectors) => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["it scrolls"] : [];
    const nameOf = (part) => `${part.className} ${part.textContent}`;
    for (const selector of selectors) {
        const parts = [...document.querySelectorAll(selector)];
        if (!parts.length) faults.push(`nothing is ${selector}`);
        parts.forEach((part, index) => {
            const a = part.getBoundingClientRect();
            if (Math.max(-a.left, -a.top, a.right - innerWidth, a.bottom - innerHeight) > 1)
                faults.push(`${nameOf(part)} leaves the screen`);
            // Some fonts are a little taller than their line.
            const leading = parseFloat(getComputedStyle(part).fontSize) / 5;
            const spill = Math.max(
                part.scrollWidth - part.clientWidth,
                part.scrollHeight - part.clientHeight - leading,
            );
            if (spill > 2 && !part.matches(".rack-slots, .seat.at-bottom"))
                faults.push(`${nameOf(part)} overflows`);
            for (const other of parts.slice(index + 1)) {
                const b = other.getBoundingClientRect();
                const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                if (Math.min(across, down) > 0.5)
                    faults.push(`${nameOf(part)} overlaps ${nameOf(other)}`);
            }
        });
    }
    return faults;
}"""


def longest_names():
    return ["W" * 14 + "".join(secrets.choice("WMŞĞÖÜQ") for _ in range(6)) for _seat in range(4)]


def layout_faults(page, *selectors):
    page.evaluate(SETTLE)
    return page.evaluate(_FIND_FAULTS, selectors)


def faults_by_size(page, *selectors):
    """In a wide font, and then in the machine's own."""
    faults = {}
    for font, css in ("wide", WIDE_FONT), ("own", ""):
        page.evaluate(RESTYLE, css)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := layout_faults(page, *selectors):
                faults[font, width, height] = found
    return faults
