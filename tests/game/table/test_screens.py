"""Every screen size, with the fullest tables and the longest names; accessibility; weight."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.game.table.forged_views import showing
from tests.support.browser import assert_accessible
from tests.support.sockets import Client
from tests.support.table_positions import BOTH_OPENED, READY, WHOLE, fullest

SIZES = [(360, 640), (640, 360), (844, 390), (1024, 768), (1366, 768), (1920, 1080)]
PARTS = """.facts, .tool-button, .seat, .pocket, .stock, .shown, .actions > button, .area,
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
FIND_FAULTS = """async (selectors) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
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


def faults_by_size(page, *selectors):
    """In a wide font, and then in the machine's own."""
    faults = {}
    for font, css in ("wide", WIDE_FONT), ("own", ""):
        page.evaluate(RESTYLE, css)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(FIND_FAULTS, selectors):
                faults[font, width, height] = found
    return faults


@pytest.mark.parametrize("pair_seats", [0, 4])
def test_the_fullest_table_fits_every_screen(stage, watch, pair_seats):
    options = {"names": longest_names(), "hands": 11, "partners": True}
    seats, code = stage(*fullest(pair_seats), **options)
    page = watch(seats[0], code).page
    expect(page.locator(".meld .tile")).to_have_count(80)
    assert faults_by_size(page, PARTS, ".meld, .seat, .pocket, .actions") == {}


def test_plates_with_every_label_fit_every_screen(stage, watch):
    labels = showing(raising=True, rated=False, foul_counts=[10] * 4)
    seats, code = stage(*fullest(1), names=longest_names(), hands=11, partners=True)
    page = watch(seats[0], code, prepare=labels).page
    expect(page.locator(".is-foul")).to_have_count(4)
    assert faults_by_size(page, PARTS, ".meld") == {}


def test_a_numeral_is_as_wide_in_any_font(sit):
    page = sit(READY).page
    numeral = page.locator('.piece [data-tile="R13"]')
    measure = """(tile) => {
        const range = new Range();
        range.selectNodeContents(tile);
        return range.getBoundingClientRect().width / tile.offsetWidth;
    }"""
    shares = []
    for family in "sans-serif", "serif", "monospace":
        page.evaluate(RESTYLE, f".tile {{ font-family: {family}; }}")
        shares.append(numeral.evaluate(measure))
    assert shares == pytest.approx([0.78] * 3, abs=0.04)


def test_a_rack_tile_is_at_least_32_pixels_wide_on_a_phone(sit):
    page = sit(READY).page
    for width, height in SIZES[:3]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FIND_FAULTS, [".piece", PARTS]) == []
        assert page.locator(".piece .tile").first.bounding_box()["width"] >= 32


def test_the_end_of_a_hand_and_the_longest_sheet_fit_every_screen(stage, watch):
    seats, code = stage(WHOLE, names=longest_names(), hands=11, partners=True, raising=True)
    table = watch(seats[0], code)
    table.press("lay")
    table.settle().discard(next(filter(None, table.slots)))
    with Client(seats[1], code) as other:
        other.send(do="ready")
        expect(table.page.locator(".ending .tag")).to_have_text("Hazır")
    parts = ".ending h2, .who, .why, .score, .verdict, .ending-ways > *"
    assert faults_by_size(table.page, ".ending, .tools", parts) == {}
    assert_accessible(table.page)
    table.press("sheet")
    table.dialog.get_by_role("button", name="404").first.click()
    assert faults_by_size(table.page, ".table-dialog") == {}
    assert_accessible(table.page)


def test_the_table_and_its_dialogs_are_accessible(sit):
    table = sit(READY, f"{BOTH_OPENED}; draw", bots=True, size=(640, 360))
    table.tap(table.tile("K2"))
    expect(table.page.locator("[data-target]")).to_have_count(6)
    assert_accessible(table.page)
    table.open_menu(table.tile("K2"))
    assert_accessible(table.page)
    for control in "discard", "count", "settings":
        table.press(control)
        expect(table.dialog).to_be_visible()
        assert table.page.evaluate(FIND_FAULTS, [".table-dialog"]) == []
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")


def test_the_first_load_is_light_and_all_our_own(server, sit):
    page = sit(READY, BOTH_OPENED, size=(1920, 1080)).page
    page.wait_for_load_state("networkidle")
    loads = page.evaluate("""["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .map(({ name, transferSize }) => [name, transferSize])""")
    assert all(name.startswith(server.url) for name, _size in loads)
    assert 20_000 < sum(size for _name, size in loads) < 150_000
