"""A hand by each way of playing, and each of the book's controls."""

import pytest
from playwright.sync_api import expect

from tests.support.positions import deal
from tests.support.sockets import Client
from tests.support.table_driver import KeyboardTable, MouseTable, TouchTable
from tests.support.table_positions import BOTH_OPENED, READY, SHORT, WHOLE


@pytest.mark.parametrize(
    ("driver", "size", "motion"),
    [
        (MouseTable, (1024, 768), "no-preference"),
        (TouchTable, (640, 360), "reduce"),
        (KeyboardTable, (844, 390), "reduce"),
    ],
)
def test_a_whole_hand(sit, driver, size, motion):
    table = sit(READY, BOTH_OPENED, bots=True, driver=driver, size=size, motion=motion)
    table.perform({"do": "draw"})
    table.perform({"do": "swap", "tile": "G10", "meld": 4})
    table.perform({"do": "lay_off", "tile": "R9", "meld": 0})
    table.play_hand()
    assert table.moves("lay")
    scores = [str(score).replace("-", "−") for score in table.view["sheet"][0]]
    expect(table.page.locator(".ending .score b")).to_have_text(scores)
    table.press("ready")
    expect(table.page.get_by_role("heading", name="El 2/3")).to_be_visible()
    table.page.wait_for_selector(".is-my-turn")
    assert sorted(filter(None, table.slots)) == sorted(table.view["rack"])


def test_every_drag_also_works_as_two_taps_and_a_near_miss_counts(sit):
    table = sit(READY, BOTH_OPENED, driver=TouchTable, size=(360, 640))
    table.press("draw")
    expect(table.tile("G10")).to_be_attached()
    empty = table.slots.index("")
    table.tap(table.slot(empty))
    expect(table.slot(empty)).to_have_attribute("data-holds", "G10")

    table.tap(table.tile("K2"))
    expect(table.page.locator('[data-target][data-for="4"]')).to_have_count(2)
    x, y = table.point(table.target({"do": "lay_off", "meld": 4, "end": "high"}))
    table.page.touchscreen.tap(x + 22, y)
    expect(table.meld(4)).to_have_text("92112")

    table.tap(table.tile("B1"))
    table.press("discard")
    expect(table.page.locator('[data-seat="1"].is-on-turn')).to_be_visible()
    assert table.view["pockets"][0][-1] == "B1"


def test_taking_back_returns_tiles_to_their_slots(sit):
    table = sit(READY, BOTH_OPENED)
    table.drag(table.control("take"), table.slot(30))
    expect(table.slot(30)).to_have_attribute("data-holds", "R5")
    table.settle().discard("B1")
    expect(table.notice).to_contain_text("kırmızı 5")
    table.perform({"do": "give_back"})
    table.perform({"do": "draw"})
    before = table.slots

    table.perform({"do": "swap", "tile": "G10", "meld": 4})
    assert table.slots.count("K2") == 2
    table.perform({"do": "undo"})
    assert table.slots == before

    table.perform({"do": "lay_off", "tile": "G12", "meld": 4})
    table.perform({"do": "lay_off", "tile": "K9", "meld": 3})
    table.press("collect")
    expect(table.dialog).to_contain_text("101")
    assert not table.moves("collect")
    table.press("yes")
    expect(table.page.locator('[data-seat="0"] .is-foul')).to_have_text("+101")
    assert table.slots == before


def test_a_control_that_cannot_be_used_says_why_and_asks_nothing(sit):
    table = sit(READY, BOTH_OPENED)
    for control in "collect", "lay", "undo":
        expect(table.control(control)).to_have_attribute("aria-disabled", "true")
        table.press(control)
        table.settle()
        assert table.last("refused")["code"] == "draw_first"
        expect(table.notice).to_have_text(table.last("refused")["message"])
    table.discard("K2")
    expect(table.dialog).to_have_count(0)


def test_a_foul_asks_first_until_the_player_turns_that_off(sit):
    table = sit(READY, f"{BOTH_OPENED}; draw")
    expect(table.tile("R9")).to_have_accessible_name("kırmızı 9, işlek")
    expect(table.page.locator(".piece.is-playable")).to_have_count(7)
    for tile, words in ("K2", "okey"), ("R9", "işlek"):
        table.discard(tile)
        expect(table.dialog).to_contain_text(words)
        table.press("no")
    assert not table.moves("discard")
    table.press("settings")
    table.page.get_by_label("Ceza yemeden önce sor").uncheck()
    table.page.reload()
    table.settle().discard("R9")
    expect(table.notice).to_contain_text("işlek attı: 101")


def test_the_rack_counts_as_it_is_arranged_and_a_short_opening_is_named(sit):
    table = sit(SHORT)
    expect(table.page.locator(".group-mark")).to_have_text(["36", "36", "26"])
    expect(table.page.locator(".total")).to_have_text("Seri 98/101Çift 0/5")
    table.press("lay")
    expect(table.dialog).to_contain_text("98 ediyor, 3 sayı eksik")
    table.press("no")

    table.press("count")
    expect(table.dialog).to_contain_text("98 sayı (kolay hesap: 32 yan 2)")
    expect(table.dialog.locator('[data-count="pairs"]')).to_contain_text("6 çift")
    table.press("close")
    table.sort("pairs")
    expect(table.page.locator(".total")).to_contain_text("Çift 6/5")
    table.press("lay_pairs")
    expect(table.page.locator('[data-seat="0"] .is-opening')).to_have_text("6 çift")


@pytest.mark.parametrize("driver", [MouseTable, TouchTable])
def test_a_selected_group_is_striped_and_carried_to_the_table_whole(sit, driver):
    table = sit(WHOLE, driver=driver)
    table.open_menu(table.tile("B3"))
    table.tap(table.page.get_by_role("menuitem", name="Tüm diziyi seç"))
    expect(table.page.locator(".piece.is-marked")).to_have_count(6)
    table.drag(table.tile("B5"), table.page.locator(".board"))
    expect(table.meld(0)).to_have_text("123456")
    assert table.settle().view["laid"]["melds"] == 21


def test_seri_ac_keeps_a_discard_and_the_result_and_sheet_show_the_arithmetic(stage, watch):
    seats, code = stage(WHOLE, partners=True)
    table = watch(seats[0], code)
    table.press("lay")
    (last,) = filter(None, table.settle().slots)
    table.discard(last)
    ending = table.page.locator(".ending")
    expect(ending).to_contain_text(f"{seats[0].name} elden bitti: cezalar ×2")
    expect(ending.locator(".tile")).to_have_count(63)
    expect(ending.locator("li").nth(1)).to_contain_text("Açamadı: 202 × 2")
    table.press("sheet")
    expect(table.dialog.locator("tfoot tr").last).to_have_text("Takım−202808")
    table.dialog.get_by_role("button", name="−202").click()
    expect(table.dialog).to_contain_text("Bitti: −101 × 2 = −202")


def test_an_okey_turns_face_down_and_stays_so(sit):
    table = sit(READY)
    table.open_menu(table.tile("K2"))
    table.press("turn-over")
    table.page.reload()
    expect(table.page.locator(".piece .tile-back")).to_have_count(1)
    expect(table.page.locator(".piece .tile-okey")).to_have_count(0)


def test_each_move_is_told_and_glides_and_the_turn_shows_in_the_title(stage, watch):
    seats, code = stage(READY, "discard G1; draw; discard B5; draw; discard B4; draw")
    table = watch(seats[0], code, motion="no-preference")
    assert "Sıra sende" not in table.page.title()
    table.page.evaluate("""new MutationObserver(([change]) => window.flown ??= change.addedNodes[0])
        .observe(document.querySelector(".air"), { childList: true })""")
    with Client(seats[3], code) as left:
        left.act(do="discard", tile="R5")
    told = table.page.locator('.messages [role="log"] p')
    expect(told).to_have_text([f"{seats[3].name} kırmızı 5 attı.", "Sıra sende"])
    assert "Sıra sende" in table.page.title()
    assert table.page.evaluate("flown.firstChild.dataset.tile") == "R5"


def test_a_hint_is_offered_in_practice_only(sit):
    expect(sit(READY).control("hint")).to_have_count(0)
    table = sit(READY, BOTH_OPENED, bots=True)
    table.press("hint")
    expect(table.control("draw")).to_contain_class("is-hinted")
    expect(table.notice).to_have_text(table.last("hint")["why"])


def test_the_language_switches_at_the_table(sit):
    table = sit(READY)
    table.press("settings")
    table.dialog.get_by_role("button", name="English").click()
    expect(table.control("lay")).to_have_text("Lay melds")
    expect(table.page.locator("html")).to_have_attribute("lang", "en")


def test_laying_without_the_taken_tile_asks_first_and_sorting_makes_room_for_it(sit):
    # The best melds are worth 136 without the R9, which then fits nowhere.
    rack = "R10 R11 B10 G10 K2 B11 G11 B13 G13 K13 R13 B7 G7 K7 R1 B2 G4 K5 R3 B5 G1"
    table = sit(deal(rack, "", "", "R9", indicator="K3", starter=3), "discard R9")
    table.sort()
    table.perform({"do": "take"})
    table.press("lay")
    expect(table.dialog).to_contain_text("101")
    table.press("no")
    table.sort()
    expect(table.page.locator('[data-total="melds"]')).to_contain_text("103/101")
    table.press("lay")
    expect(table.page.locator('.meld [data-tile="R9"]')).to_be_visible()


def test_a_tap_right_after_a_flicked_tile_counts(sit):
    table = sit(READY, driver=TouchTable)
    sheet = table.point(table.control("sheet"))
    table.flick(table.slot(0), pixels_a_frame=80)
    table.page.touchscreen.tap(*sheet)
    expect(table.dialog).to_be_visible()
