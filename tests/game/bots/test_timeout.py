from random import Random

import pytest

from game.engine.actions import Action
from game.engine.hand import play, view_of
from game.engine.moves import move
from game.engine.timeout import complete_turn
from tests.support.brute_force import endings
from tests.support.positions import position
from tests.support.small_positions import crowded_view, view_with

HIGH_RUNS = "R11 R12 R13 | B11 B12 B13 | G11 G12 G13"
# Seat 0 opens and throws B9, which seat 1 can take.
OPENED = f"lay {HIGH_RUNS}; discard B9"
SETS = "R10 B10 G10 | K11 K12 K13 | R12 B12 G12"
JUNK = "R1 R4 R7 B2 B5 G3 G6 K4 K7 R2 B1 G8"


def timed_out(hand):
    """What a timeout does to complete the turn, and the fouls that it leaves its player with."""
    seat, done, drawn = hand.board.turn.seat, [], None
    while not done or done[-1] != "discard":
        action = complete_turn(view_of(hand, seat), drawn)
        drawn = hand.stock[0] if action.do == "draw" else drawn
        hand = play(hand, seat, action)
        done.append(action.do)
        assert len(done) < 30
    return " ".join(done), hand.board.fouls[seat]


@pytest.mark.parametrize(
    ("rack", "script", "expected"),
    [
        pytest.param(SETS, "", "draw discard", id="it does not open"),
        pytest.param("", "take", "give_back draw discard", id="the taken tile goes back"),
        pytest.param(
            f"{SETS} {JUNK}", "draw; lay R10 B10 G10", "lay lay discard", id="a short opening"
        ),
        pytest.param(f"{SETS} B7 B8", f"take; lay {SETS}", "lay discard", id="the taken tile"),
    ],
)
def test_a_turn_ends_for_free_where_it_can(rack, script, expected):
    hand = position(f"{HIGH_RUNS} B9", rack, script=f"{OPENED}; {script}", stock="G1")
    assert timed_out(hand) == (expected, ())


def test_a_lay_off_is_undone_so_that_the_taken_tile_can_go_back():
    view = view_with("R10 B1 G5 K7", "R11 R12 R13", "melds", taken="B1")
    view = move(view, Action("lay_off", "R10", 0))
    assert complete_turn(view, None) == Action("undo")
    assert complete_turn(move(view, Action("undo")), None) == Action("give_back")


def test_a_lay_off_is_undone_so_that_the_taken_tile_can_be_laid():
    view = view_with("R10 B10 G10 B5 B6 B7 K7 G1", "R11 R12 R13", "melds", taken="G10")
    view = move(view, Action("lay", groups=(("B5", "B6", "B7"),)))
    view = move(view, Action("lay_off", "R10", 0))
    assert complete_turn(view, None) == Action("undo")
    assert complete_turn(move(view, Action("undo")), None).do == "lay"


def test_it_collects_only_when_no_way_ends_the_turn():
    luck = Random(5)
    collected = 0
    for _ in range(300):
        view = crowded_view(luck, luck.randint(2, 6))
        view = view._replace(
            board=view.board._replace(turn=view.board.turn._replace(placed=("x",)))
        )
        can_end = next(endings(view), None)
        action = complete_turn(view, None)
        assert (action.do == "collect") == (can_end is None), view
        collected += action.do == "collect"
        while can_end and action.do != "discard":
            view = move(view, action)
            action = complete_turn(view, None)
            assert action.do != "collect"
    assert collected > 30


@pytest.mark.parametrize(
    ("rack", "drawn", "thrown"),
    [
        pytest.param("B5 B6 B7 G9 G9 K4 G13", "G13", "G13", id="the drawn tile, if it is loose"),
        pytest.param("B5 B6 B7 G9 G9 K4", "B7", "K4", id="not from a meld"),
        pytest.param("B5 B6 B7 G9 G9 K4", "G9", "K4", id="not from a pair"),
        pytest.param("B5 B6 B7 G1 G1", "G1", "G1", id="from a pair before a meld"),
        pytest.param("B5 B6 B7 R10 K4", "R10", "K4", id="no playable tile"),
        pytest.param("G9 G9 * R10", "K2", "G9", id="no okey"),
    ],
)
def test_the_discard(rack, drawn, thrown):
    assert complete_turn(view_with(rack, "R11 R12 R13"), drawn) == Action("discard", thrown)
