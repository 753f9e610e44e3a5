"""Faults that other tile games have shipped."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.matches import open_table, start_with
from tests.support.sockets import Client
from tests.support.table_driver import MouseTable, TouchTable
from tests.support.table_positions import BOTH_OPENED, READY, SHORT


@pytest.mark.parametrize("driver", [MouseTable, TouchTable])
def test_the_rack_is_arranged_in_anothers_turn_and_their_moves_cancel_no_drag(stage, watch, driver):
    seats, code = stage(READY, "discard G1")
    table = watch(seats[0], code, driver)
    table.carry(table.tile("R3"), table.slot(31))
    with Client(seats[1], code) as right:
        right.act(do="draw")
        right.act(do="lay", melds=[["K10", "K11", "K12", "K13"]])
    expect(table.meld(0)).to_be_visible()
    table.move_to(*table.point(table.slot(30)))
    table.let_go()
    expect(table.slot(30)).to_have_attribute("data-holds", "R3")


def test_a_dropped_tile_is_at_once_in_the_slot_under_it_wherever_it_was_held(sit):
    table = sit(READY, motion="no-preference")
    for slot, grip in (31, 0.1), (3, 0.9), (16, 0.5), (15, 0.9), (0, 0.1):
        box, goal = table.tile("B1").bounding_box(), table.slot(slot).bounding_box()
        table.move_to(box["x"] + box["width"] * grip, box["y"] + box["height"] * grip)
        table.page.mouse.down()
        across = 1 - grip  # The pointer aims, though it took the tile by its other edge.
        table.move_to(goal["x"] + goal["width"] * across, goal["y"] + goal["height"] * grip)
        table.let_go()
        drawn = table.page.locator('.piece [data-tile="B1"]').bounding_box()
        assert table.slots[slot] == "B1"
        assert (drawn["x"], drawn["y"]) == pytest.approx((goal["x"], goal["y"]), abs=3)


def test_the_racks_order_survives_a_reload_and_a_turn_of_the_phone(sit):
    table = sit(READY, BOTH_OPENED)
    table.drag(table.tile("K2"), table.slot(29))
    table.drag(table.control("draw"), table.slot(1))
    arranged = table.settle().slots
    assert (arranged[1], arranged[29]) == ("G10", "K2")
    table.page.reload()
    assert table.settle().slots == arranged
    for width, height, slots in (390, 844, 33), (844, 390, 32):
        table.page.set_viewport_size({"width": width, "height": height})
        expect(table.page.locator("[data-slot]")).to_have_count(slots)
    assert table.slots == arranged


def start_hurried(code, session):
    """Runs against the server's database, to allow a shorter turn than the lobby does."""
    from game.models import Match

    Match.objects.filter(code=code).update(turn_seconds=1)
    start_with(code, session, SHORT, "")


def test_timed_out_turns_leave_the_melds_alone_and_the_player_can_come_back(server, watch):
    seats = [new_account(server) for _seat in range(4)]
    code = open_table(seats)
    server.call(start_hurried, code, seats[0].session)
    table = watch(seats[0], code)
    melds = {slot: tile for slot, tile in enumerate(table.slots) if tile[:1] in ("R", "B", "G")}
    expect(table.notice).to_contain_text("Süren doldu")
    expect(table.page.locator('[data-banner="away"]')).to_be_visible()
    assert [table.slots[slot] for slot in melds] == list(melds.values())
    expect(table.page.locator(".group-mark")).to_contain_text(["36", "36", "26"])
    table.press("back")
    expect(table.page.locator('[data-seat="0"]')).to_have_attribute("data-state", "present")


def test_a_double_click_sends_a_move_once(sit):
    table = sit(READY, BOTH_OPENED)
    table.control("draw").dblclick()
    table.settle().perform({"do": "lay_off", "tile": "R9", "meld": 0})
    table.control("undo").dblclick(delay=40)
    table.settle().tap(table.tile("B1"))
    table.control("discard").dblclick()
    moves = table.settle().moves("draw", "undo", "discard")
    assert [move["do"] for move in moves] == ["draw", "undo", "discard"]
    expect(table.notice).to_have_count(0)
