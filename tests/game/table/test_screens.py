"""Every screen size, with the fullest tables and the longest names; accessibility; weight."""

import pytest
from playwright.sync_api import expect

from tests.game.table.forged_views import showing
from tests.game.table.layout import (
    PARTS,
    RESTYLE,
    SIZES,
    faults_by_size,
    layout_faults,
    longest_names,
)
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, weigh_load
from tests.support.matches import stage_match
from tests.support.screens import PHONES, SETTLE, screen_faults
from tests.support.sockets import Client
from tests.support.table_positions import BOTH_OPENED, READY, WHOLE, fullest, late_hand

SMALL = PHONES + SIZES[:2]
# As on a busy machine, the network falls silent before the table's pictures are asked for.
STALL = """addEventListener("DOMContentLoaded", () => {
    for (const end = Date.now() + 900; Date.now() < end; );
})"""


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
    assert layout_faults(page, ".facts, .tool-button") == []
    player.post(f"/api/tables/{code}/leave/")


def test_the_check_of_a_screen_finds_each_fault(sit):
    page = sit(READY).page
    spoilt = """.shown { font-size: 10px } .piece .tile { width: 30px }
        .actions > button { min-height: 20px; height: 20px; margin-right: -30px }"""
    page.evaluate(RESTYLE, spoilt)
    (faults,) = screen_faults(page, sizes=PHONES[:1]).values()
    for words in "is 10 px text", "x20.0 px button", "tile is 30.0 px wide", "overlaps":
        assert any(words in fault for fault in faults), words


def test_a_screen_is_checked_after_real_frames_though_the_clock_is_faked(open_page):
    settle_and_tell = f"""async () => {{
        let isDrawn = false;
        new ResizeObserver(() => (isDrawn = true)).observe(document.body);
        window.requestAnimationFrame = (callback) => queueMicrotask(callback);
        await ({SETTLE})();
        return isDrawn;
    }}"""
    assert open_page("about:blank").evaluate(settle_and_tell)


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
        assert layout_faults(table.page, ".table-dialog") == []
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")


def test_the_first_load_is_light_and_all_our_own(server, stage, open_page):
    seats, code = stage(READY, BOTH_OPENED)
    page = open_page("about:blank", seats[0], (1920, 1080))
    page.add_init_script(STALL)
    sizes = weigh_load(page, f"{server.url}/tables/{code}/")
    assert all(address.startswith(server.url) for address in sizes)
    assert any(address.endswith("/tea.svg") for address in sizes), "the last file to come"
    assert 50_000 < sizes.total() < 150_000
