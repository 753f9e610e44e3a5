from collections import Counter
from random import Random

import pytest

from game.engine.actions import Action
from game.engine.board import Opening
from game.engine.hand import play, view_of
from game.engine.legality import refusal_of
from game.engine.moves import move
from game.engine.timeout import complete_turn
from tests.support.brute_force import endings
from tests.support.positions import position
from tests.support.small_positions import crowded_view, view_for_lay_offs, view_with

HIGH_RUNS = "R11 R12 R13 | B11 B12 B13 | G11 G12 G13"
# Seat 0 opens and throws B9, which seat 1 can take.
OPENED = f"lay {HIGH_RUNS}; discard B9"
SETS = "R10 B10 G10 | K11 K12 K13 | R12 B12 G12"
JUNK = "R1 R4 R7 B2 B5 G3 G6 K4 K7 R2 B1 G8"
CHARGED = {"give_back_penalty": True}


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
    ("rack", "expected"),
    [
        pytest.param(
            f"{SETS} B7 B8 R1 R4 R7 B2 B5 G3 G6 K4 K7 G1", "lay lay lay lay", id="opening"
        ),
        pytest.param(f"{SETS} {JUNK}", "give_back draw", id="a tile that is of no use"),
    ],
)
def test_where_giving_back_costs_it_uses_the_taken_tile_if_it_can(rack, expected):
    hand = position(f"{HIGH_RUNS} B9", rack, script=f"{OPENED}; take", give_back_penalty=True)
    assert timed_out(hand) == (f"{expected} discard", ())


def test_it_undoes_a_lay_off_to_use_the_taken_tile_and_not_to_give_it_back():
    view = view_with("R10 B10 G10 K7 G1", "R11 R12 R13", "melds", taken="G10", **CHARGED)
    assert ended(move(view, Action("lay_off", "R10", 0)))[0] == ["undo", "lay", "discard"]


def test_it_uses_the_taken_tile_even_if_a_foul_follows():
    rules = {"lay_off_limit": True, **CHARGED}
    view = view_with("R8 R9 R10 R10", "R5 R6 R7", "pairs", taken="R9", **rules)
    done, view = ended(view)
    assert (done, view.board.fouls[0]) == (["lay_off", "lay_off", "discard"], ("playable",))


def test_having_used_the_taken_tile_it_plays_on_to_avoid_a_foul():
    done, view = ended(view_with("B10 B6 B5", "B7 B8 B9", "melds", taken="B6", **CHARGED))
    assert (done, view.board.fouls[0]) == (["lay_off", "lay_off", "discard"], ())


def ended(view):
    """The kinds of action with which a timeout ends the turn or gives back, and the view then."""
    done = []
    while not done or done[-1] not in ("discard", "give_back"):
        action = complete_turn(view, None)
        view = move(view, action)
        done.append(action.do)
        assert len(done) < 30
    return done, view


def test_under_any_mix_it_collects_or_pays_to_give_back_only_when_it_must():
    luck = Random(7)
    met = Counter()
    for _ in range(600):
        view = view_for_lay_offs(luck, luck.randint(2, 6))
        undone = [] if refusal_of(view.board, "undo") else [move(view, Action("undo"))]
        can_end = any(next(endings(start), None) for start in (view, *undone))
        can_give_back = any(not refusal_of(start.board, "give_back") for start in (view, *undone))
        done, _ = ended(view)
        assert ("collect" in done) == (not can_end and not can_give_back), view
        if view.board.rules.give_back_penalty and "collect" not in done:
            assert ("give_back" in done) == (not can_end), view
        met.update(done)
    assert min(met[do] for do in ("collect", "give_back", "undo", "lay_off")) > 3


@pytest.mark.parametrize(
    ("more", "thrown"),
    [
        pytest.param({}, "K4", id="the lowest loose tile, not one of a meld or pair"),
        pytest.param({"others": (Opening("melds", 101), None, None)}, "G13", id="none to open"),
        pytest.param({"stock": 0}, "G13", id="the hand's last discard"),
    ],
)
def test_the_discard_risks_the_least_charge(more, thrown):
    view = view_with("B1 B2 B3 G2 G2 K4 G13", "", "melds", taken_tile_penalty=True, **more)
    assert complete_turn(view, "G13") == Action("discard", thrown)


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
