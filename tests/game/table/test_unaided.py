"""An unaided table gives no aid, and can still be played in every way."""

from playwright.sync_api import expect

from tests.support.positions import deal
from tests.support.sockets import Client
from tests.support.table_driver import KeyboardTable
from tests.support.table_positions import BOTH_OPENED, READY

AIDS = """.sorter, .total, .group-mark, .is-playable, .actions .is-primary,
    [data-control="hint"], [data-control="lay_off_all"]"""


def places(table):
    return table.page.eval_on_selector_all("[data-target]", "all => all.map(one => one.ariaLabel)")


def test_nothing_gives_a_tile_away_and_every_gesture_still_plays_it(stage, watch):
    seats, code = stage(READY, f"{BOTH_OPENED}; draw", bots=True, unaided=True)
    table = watch(seats[0], code)
    expect(table.page.locator(AIDS)).to_have_count(0)
    assert list(filter(None, table.slots)) == table.view["rack"]
    expect(table.tile("R9")).to_have_attribute("aria-label", "kırmızı 9")

    offered = []
    for tile in "R9", "B1":
        table.tap(table.tile(tile))
        offered.append(places(table))
        expect(table.page.locator("[data-target]").first).to_have_css("opacity", "0")
        table.tap(table.tile(tile))
    assert offered[0] == offered[1]

    table.drag(table.tile("B1"), table.meld(0))
    table.wait_until(lambda: table.received[-1].get("code") == "does_not_fit")
    table.drag(table.tile("R9"), table.meld(0))
    expect(table.meld(0)).to_have_text("910111213")
    table.settle().tap(table.tile("G10"))
    table.tap(table.target({"do": "lay_off", "meld": 4, "end": "high"}))
    expect(table.meld(4)).to_have_text("91011")
    KeyboardTable(table.settle().page).play_on_meld({"do": "lay_off", "tile": "B10", "meld": 1})
    expect(table.meld(1)).to_have_text("10111213")

    table.settle().press("collect")
    expect(table.dialog).to_contain_text("101")
    table.press("no")
    table.discard("K2")
    table.wait_until(lambda: table.view["fouls"][0] == ["okey"])

    with Client(seats[0], code) as client:
        for kind in "arrange", "hint", "lay_off_order":
            client.send(do=kind)
            assert client.expect(type="refused")["code"] == "unaided"


def test_hesapla_counts_the_rack_as_it_lies_and_a_short_opening_is_not_questioned(stage, watch):
    """The dealt rack's first row is one run, and its second hides better melds."""
    rack = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 | B13 G1 G13 B4 K13 G7 B12 K4 G12 B1 K12"
    seats, code = stage(deal(rack), bots=True, unaided=True)
    table = watch(seats[0], code)
    table.press("count")
    expect(table.dialog.locator('[data-count="melds"] b')).to_contain_text("66")
    expect(table.dialog.locator('[data-control^="use-"]')).to_have_count(0)
    table.press("close")
    table.press("lay")
    table.wait_until(lambda: table.view["laid"]["melds"] == 66)
