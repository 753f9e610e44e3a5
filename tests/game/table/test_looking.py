"""An area shown large, and a look into a pocket."""

from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.sockets import Client
from tests.support.table_driver import KeyboardTable, TouchTable
from tests.support.table_positions import BOTH_OPENED, READY, fullest

PIXEL = (802, 293)
MOVES = ("take", "discard", "give_back", "lay_off", "swap")


def width_of(table, meld):
    return table.meld(meld).locator(".tile").first.bounding_box()["width"]


def moves_made(table):
    return [
        (move["do"], move.get("tile"), move.get("meld")) for move in table.settle().moves(*MOVES)
    ]


def thrown(table):
    tiles = table.page.locator(".thrown .tile")
    return tiles.evaluate_all("tiles => tiles.map((tile) => tile.dataset.tile)")


def test_an_area_shown_large_takes_a_lay_off_by_taps_and_a_swap_by_a_drag(sit):
    table = sit(READY, f"{BOTH_OPENED}; draw", driver=TouchTable, size=PIXEL)
    small = width_of(table, 0)
    table.tap(table.meld(0))
    expect(table.page.locator("[data-meld]")).to_have_count(3)
    assert width_of(table, 0) > 1.5 * small
    assert_accessible(table.page)
    table.tap(table.tile("R9"))
    table.tap(table.page.locator('[data-for="0"]'))
    expect(table.meld(0).locator(".tile")).to_have_count(5)
    table.settle().play_on_meld({"do": "swap", "tile": "G10", "meld": 4})
    expect(table.meld(4).locator(".tile-okey")).to_have_count(0)
    # Its place is in the other area, which the close-up turns to.
    table.settle().play_on_meld({"do": "lay_off", "tile": "B10", "meld": 1})
    assert moves_made(table) == [("lay_off", "R9", 0), ("swap", "G10", 4), ("lay_off", "B10", 1)]
    expect(table.meld(0)).to_have_count(0)
    table.press("next-zoom")
    expect(table.meld(0)).to_be_visible()
    table.tap(table.meld(0))
    expect(table.page.locator("[data-meld]")).to_have_count(6)


def test_the_keyboard_lays_off_in_a_close_up_and_an_onlooker_sees_it_there(server, stage, watch):
    seats, code = stage(READY, f"{BOTH_OPENED}; draw")
    table, onlooker = watch(seats[0], code, KeyboardTable), watch(new_account(server), code)
    onlooker.tap(onlooker.meld(0))
    table.focus(table.control("zoom").first)
    table.page.keyboard.press("Enter")
    expect(table.control("close-zoom")).to_be_focused()
    for key in ["ArrowRight"] * (1 + table.slots.index("R9")) + ["t", "Enter"]:
        table.page.keyboard.press(key)
    for each in table, onlooker:
        expect(each.page.locator('.is-close-up [data-meld="0"] .tile')).to_have_count(5)
        each.page.keyboard.press("Escape")
        expect(each.page.locator("[data-meld]")).to_have_count(6)
    onlooker.tap(onlooker.page.locator('[data-pocket="0"]'))
    assert thrown(onlooker) == ["G1"]
    with Client(seats[0], code) as player:
        player.act(do="discard", tile="G4")
    expect(onlooker.page.locator(".thrown .tile")).to_have_text(["1", "4"])


def test_a_tile_that_is_tapped_or_rested_on_a_crowded_area_enlarges_it(sit):
    deal, script = fullest(0)
    table = sit(deal, f"{script}; draw", driver=TouchTable, size=PIXEL)
    close_up = table.page.locator(".is-close-up")
    table.tap(table.tile("R3"))
    zone = table.page.locator('[data-for="0"]').get_attribute("data-in")
    box = table.page.locator(f'[data-zone="{zone}"]').bounding_box()
    far_end = box["x"] + box["width"] - 10, box["y"] + box["height"] / 2
    table.page.touchscreen.tap(*far_end)
    expect(close_up.locator('[data-for="0"]')).to_be_visible()
    table.press("close-zoom")
    expect(close_up).to_have_count(0)
    assert moves_made(table) == []

    table.hold(table.tile("R3"))
    table.move_to(*far_end)
    expect(close_up).to_be_visible()
    table.move_to(*table.point(table.page.locator('[data-for="0"]')))
    table.let_go()
    expect(close_up).to_have_count(0)
    assert moves_made(table) == [("lay_off", "R3", 0)]


def test_looking_into_a_pocket_neither_takes_nor_throws(sit):
    table = sit(READY, BOTH_OPENED, driver=TouchTable, size=PIXEL)
    page, word = table.page, table.page.locator(".is-verb")
    expect(word).to_have_text("Yandan al")
    table.tap(page.locator(".of-left .eye"))
    expect(page.locator('[role="log"]')).to_contain_text("kırmızı 5")
    assert thrown(table) == ["R5"]
    assert_accessible(page)
    for seat, tile in (1, "B5"), (2, "B4"), (0, "G1"):
        table.tap(page.locator(f'[data-pocket="{seat}"]'))
        expect(page.locator(f'[data-thrown="{seat}"] [data-tile="{tile}"]')).to_be_visible()
    table.press("draw")
    expect(page.locator(".thrown")).to_have_count(0)
    table.settle().press("take")
    expect(page.locator('[data-thrown="3"]')).to_be_visible()
    table.tap(table.tile("G4"))
    expect(word).to_have_text("Taş at")
    table.tap(page.locator(".of-bottom .eye"))
    expect(page.locator('[data-thrown="0"]')).to_be_visible()
    assert moves_made(table) == []
    table.press("discard")
    table.wait_until(lambda: moves_made(table) == [("discard", "G4", None)])


def test_a_look_that_the_turn_overtakes_takes_nothing(stage, watch):
    seats, code = stage(READY, BOTH_OPENED.replace("; discard R5", ""))
    table = watch(seats[0], code)
    table.hold(table.control("take"))
    with Client(seats[3], code) as left:
        left.act(do="discard", tile="R5")
    expect(table.page.locator(".is-verb")).to_be_visible()
    table.let_go()
    expect(table.page.locator(".thrown .tile")).to_have_text("5")
    assert moves_made(table) == []
