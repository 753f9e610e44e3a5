from collections import Counter
from functools import reduce
from random import Random

import pytest

from game.engine.board import Turn
from game.engine.moves import move
from game.engine.scoring import rack_value
from game.engine.solver import lay_off_order
from tests.support.brute_force import reachable
from tests.support.positions import action, tiles
from tests.support.small_positions import view_for_lay_offs, view_with


def order(rack, table, keep="", opened="melds", **more):
    view = view_with(rack, table, opened, **more)
    actions = lay_off_order(view, tiles(keep))
    reduce(move, actions, view)
    return " ".join(f"{step.tile}>{step.meld}" for step in actions)


@pytest.mark.parametrize(
    ("rack", "table", "keep", "expected"),
    [
        pytest.param("R10 R8 R9 K5", "R5 R6 R7", "", "R8>0 R9>0 R10>0", id="a chain"),
        pytest.param("R9 R8 K5", "B8 G8 K8 | R5 R6 R7", "", "R8>1 R9>1", id="the run, not the set"),
        pytest.param("R8 R8 K5", "B8 G8 K8 | R5 R6 R7", "", "R8>0 R8>1", id="two copies"),
        pytest.param("* R9 K5", "R5 R6 R7", "", "", id="the okey stays"),
        pytest.param("R6 K5", "R5 * R7", "", "", id="no swap"),
        pytest.param("R8 B8 G8 K5", "R5 R6 R7", "R8 B8 G8", "", id="a group stays"),
        pytest.param("R8 R8 B8 G8 K5", "R5 R6 R7", "R8 B8 G8", "R8>0", id="its second copy goes"),
        pytest.param("R8 K5", "R5 R6 R7", "B1 B2 B3", "R8>0", id="a group that is not there"),
        pytest.param("R4 R8", "R5 R6 R7", "", "R8>0", id="the cheaper tile is the discard"),
        pytest.param("R4 R8 *", "R5 R6 R7", "", "R8>0 R4>0", id="the okey is the discard"),
        pytest.param("R4 R8 B1 B2 B3", "R5 R6 R7", "B1 B2 B3", "R8>0", id="a discard to go out"),
        pytest.param("R4 R8 B1 B1", "R5 R6 R7", "B1 B1", "R8>0 R4>0", id="a pair that must stay"),
    ],
)
def test_the_order(rack, table, keep, expected):
    assert order(rack, table, keep) == expected


def test_a_taken_tile_comes_first_unless_its_group_has_it():
    assert order("R4 R8", "R5 R6 R7", taken="R4") == "R4>0"
    assert order("R4 B1 B2 B3", "R5 R6 R7", "B1 B2 B3", taken="R4") == "R4>0"
    assert order("R4 B4 G4 R8 K5", "R5 R6 R7", "R4 B4 G4", taken="R4") == "R8>0"


def test_the_limit_holds_at_each_end():
    assert order("R3 R4 R8 R9 R10 K5", "R5 R6 R7", lay_off_limit=True) == "R8>0 R9>0 R4>0 R3>0"


def test_it_is_empty_for_who_may_not_lay_off():
    view = view_with("R8 K5", "R5 R6 R7", "melds")
    assert lay_off_order(view) == (action("lay_off R8 0"),)
    waiting = view.board.rules._replace(wait_to_lay_off=True)
    for change in (
        {"openings": (None,) * 4},
        {"turn": Turn(0, "draw", was_open=True)},
        {"turn": Turn(1, "play", was_open=True), "openings": view.board.openings[:1] * 4},
        {"turn": Turn(0, "play"), "rules": waiting},
    ):
        assert lay_off_order(view._replace(board=view.board._replace(**change))) == ()


def ranks(view, keep):
    """How good each rack is that lay-offs can leave, with the rank of what `lay_off_order` does."""
    okey, turn = view.board.okey, view.board.turn

    def is_loose(view, step):
        is_spare = view.rack.count(step.tile) > keep.count(step.tile)
        return step.do == "lay_off" and step.tile != okey and is_spare

    def rank(after):
        is_owed = turn.taken not in (*keep, *after.board.turn.placed)
        # Three tiles or fewer are kept, which can all be laid only as one group.
        strands = len(after.rack) == len(keep) and any(
            len(laid.rack) == 1
            for laid in reachable(view._replace(rack=(*keep, "K13")), lays_the_groups)
        )
        return is_owed, strands, len(after.rack), rack_value(after.rack, okey)

    def lays_the_groups(view, step):
        return step.groups and sorted(step.groups[0]) == sorted(keep)

    ours = view
    for step in lay_off_order(view, keep):
        assert is_loose(ours, step)
        ours = move(ours, step)
    return rank(ours), [rank(after) for after in reachable(view, is_loose)]


def test_small_positions_agree_with_brute_force():
    luck = Random(6)
    choices = Counter()
    for _ in range(500):
        view = view_for_lay_offs(luck, luck.randint(2, 7))
        keep = tuple(luck.sample(view.rack, min(len(view.rack), luck.choice((0, 0, 2, 3)))))
        ours, possible = ranks(view, keep)
        assert ours == min(possible), (view, keep)
        choices[min(len(possible), 3)] += 1
    assert choices[3] > 150
