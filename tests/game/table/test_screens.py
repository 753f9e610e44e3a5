"""Every screen size, with the fullest tables and the longest names; accessibility; weight."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.game.table.forged_views import showing
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import stage_match
from tests.support.screens import PHONES, screen_faults
from tests.support.sockets import Client
from tests.support.table_positions import BOTH_OPENED, READY, WHOLE, fullest, late_hand

SIZES = [(360, 640), (640, 360), (844, 390), (1024, 768), (1366, 768), (1920, 1080)]
SMALL = PHONES + SIZES[:2]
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


def in_english(table):
    page = table.page
    page.context.add_cookies([{"name": "django_language", "value": "en", "url": page.url}])
    return table.visit(page.url)


@pytest.mark.parametrize("pair_seats", [0, 4])
def test_the_fullest_table_fits_every_screen(stage, watch, pair_seats):
    options = {"names": longest_names(), "hands": 11, "partners": True}
    seats, code = stage(*fullest(pair_seats), **options)
    page = watch(seats[0], code).page
    expect(page.locator(".meld .tile")).to_have_count(80)
    assert faults_by_size(page, PARTS, ".meld, .seat, .pocket, .actions") == {}
    assert screen_faults(page, sizes=SMALL) == {}


def test_a_late_hand_can_be_read_and_touched_on_a_phone(sit):
    table = sit(*late_hand())
    assert screen_faults(table.page, sizes=SMALL) == {}
    in_english(table)
    for size in PHONES:
        assert screen_faults(table.page, sizes=[size]) == {}
        assert table.page.locator(".meld .tile").first.bounding_box()["width"] >= 17
    expect(table.control("count")).to_have_text("Count")
    for look in '[data-zone="0"]', '[data-control="look"]':
        table.page.locator(look).first.press("Enter")
        expect(table.page.locator(".is-close-up, .thrown")).to_be_visible()
        assert screen_faults(table.page) == {}


def test_a_practice_matchs_tools_fit_the_narrowest_phone(server, watch):
    player = new_account(server)
    code = stage_match(server, [player, *["master"] * 3], READY, turn_seconds=120)
    page = watch(player, code).page
    expect(page.locator('[data-control="hint"]')).to_be_visible()
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.evaluate(FIND_FAULTS, [".facts, .tool-button"]) == []
    player.post(f"/api/tables/{code}/leave/")


def test_the_check_of_a_screen_finds_each_fault(sit):
    page = sit(READY).page
    spoilt = """.shown { font-size: 10px } .piece .tile { width: 30px }
        .actions > button { min-height: 20px; height: 20px; margin-right: -30px }"""
    page.evaluate(RESTYLE, spoilt)
    (faults,) = screen_faults(page, sizes=PHONES[:1]).values()
    for words in "is 10 px text", "x20.0 px button", "tile is 30.0 px wide", "overlaps":
        assert any(words in fault for fault in faults), words


def test_plates_with_every_label_fit_every_screen(stage, watch):
    charges = [
        {"seat": seat, "rule": "give_back_penalty", "amount": amount, "by": seat, "tile": "R1"}
        for seat, amount in [(0, 101), (0, 70), (1, -101), (2, 101), (3, 101)]
    ]
    totals = [1212, -202, 1010, 909]
    labels = showing(
        raising=True, rated=False, foul_counts=[10] * 4, charges=charges, totals=totals
    )
    seats, code = stage(*fullest(1), names=longest_names(), hands=11, partners=True)
    page = watch(seats[0], code, prepare=labels).page
    expect(page.locator(".is-foul")).to_have_count(4)
    expect(page.locator('[data-seat="0"] [data-score]')).to_have_text(["1212", "2222"])
    expect(page.locator('[data-seat="1"] [data-score]')).to_have_text(["−202", "707"])
    expect(page.locator('[data-seat="0"] .is-charge')).to_have_text("+171")
    expect(page.locator('[data-seat="1"] .is-bonus')).to_have_text("−101")
    assert faults_by_size(page, PARTS, ".meld") == {}
    assert screen_faults(page) == {}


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
