from collections import Counter
from functools import reduce
from random import Random

import pytest

from game.engine.actions import Action
from game.engine.board import Opening
from game.engine.moves import move
from game.engine.scoring import finish_of, rack_value
from game.engine.solver import plan_turn
from game.engine.tiles import in_order
from tests.support.brute_force import endings
from tests.support.positions import action
from tests.support.small_positions import crowded_turn, crowded_view, view_for_lay_offs, view_with

FILLER = "B1 G3 K5 B7"


def played(view):
    """The view after the plan and a discard, all of which the engine must accept."""
    plan = plan_turn(view)
    after = reduce(move, plan.actions, view)
    assert in_order(after.rack) == in_order(plan.kept)
    return move(after, Action("discard", plan.kept[0]))


def test_a_tile_goes_where_it_lets_another_follow():
    view = view_with("R9 R10 K5", "B10 G10 K10 | R11 R12 R13", "melds")
    assert plan_turn(view).actions == (Action("lay_off", "R10", 1), Action("lay_off", "R9", 1))


def test_a_set_is_filled_to_free_its_okey_for_the_last_discard():
    view = view_with("G8 K8", "R8 B8 *", "melds")
    assert finish_of(played(view).board).with_okey


def test_a_discard_is_kept():
    assert plan_turn(view_with("R4 R5 R6", "", "melds")).actions == ()


def test_the_taken_tile_is_used_even_at_a_loss():
    view = view_with(f"R11 R12 R13 B11 G11 {FILLER}", "", "melds", taken="G11")
    assert [set(group) for group in plan_turn(view).actions[0].groups] == [{"R11", "B11", "G11"}]
    assert plan_turn(view_with(f"R11 R12 R13 {FILLER}", "", "melds", taken="B7")) is None


def test_a_raised_threshold_must_be_reached():
    rack = f"R11 R12 R13 B11 B12 B13 G11 G12 G13 {FILLER}"
    for size, opens in ((107, True), (108, False)):
        view = view_with(rack, others=(Opening("melds", size), None, None), raising=True)
        assert bool(plan_turn(view)) == opens


def test_a_freed_okey_does_not_help_to_open():
    assert plan_turn(view_with(f"R11 R12 R13 B11 B12 B13 G12 G13 K8 {FILLER}", "K7 * K9")) is None


def test_a_freed_okey_extends_a_meld_of_the_opening():
    view = view_with("R8 R9 R10 R11 R13 B11 B12 B13 G9 G10 G11 K8 B1", "K7 * K9")
    assert finish_of(played(view).board)


def test_going_out_from_hand_needs_no_101_and_leaves_older_melds_alone():
    rack = "R1 R2 R3 R4 R1 R2 R3 B1 B2 B3 B4 B1 B2 B3 G1 G2 G3 G4 G1 G2 G3 K13"
    assert finish_of(played(view_with(rack, "R5 R6 R7")).board).from_hand


def test_the_limit_leaves_a_pairs_opener_two_tiles_an_end():
    view = view_with("R3 R4 R8 R9 R10 K5", "R5 R6 R7", "pairs", lay_off_limit=True)
    assert plan_turn(view).kept == ("R10", "K5")


def test_the_limit_counts_what_the_turn_has_laid_off_already():
    view = view_with("R8 R9 * K5", "R5 R6 R7", "pairs", lay_off_limit=True)
    view = reduce(move, map(action, ("lay_off R8 0", "lay_off R9 0")), view)
    assert plan_turn(view).actions == (action("lay_off * 0 low"),)


def test_who_must_wait_opens_with_a_taken_tile_only_in_a_group():
    rack = f"R11 R12 R13 B11 B12 B13 G11 G12 G13 K10 {FILLER}"
    assert plan_turn(view_with(rack, "K7 K8 K9", taken="K10"))
    assert not plan_turn(view_with(rack, "K7 K8 K9", taken="K10", wait_to_lay_off=True))


def test_a_strict_finish_needs_an_opening_once_another_has_opened():
    rack = "R1 R2 R3 R4 R1 R2 R3 B1 B2 B3 B4 B1 B2 B3 G1 G2 G3 G4 G1 G2 G3 K13"
    assert plan_turn(view_with(rack, strict_from_hand=True)).finishes
    others = (Opening("melds", 101), None, None)
    assert not plan_turn(view_with(rack, others=others, strict_from_hand=True)).finishes


@pytest.mark.parametrize(
    ("crowded", "most"), [(crowded_view, 6), (crowded_turn, 8), (view_for_lay_offs, 6)]
)
def test_small_positions_agree_with_brute_force(crowded, most):
    luck = Random(4)
    met = Counter()
    for _ in range(500):
        view = crowded(luck, luck.randint(2, most))
        okey = view.board.okey
        racks = [ending.rack for ending in endings(view)]
        plan = plan_turn(view)
        assert bool(plan) == bool(racks), view
        if plan:
            played(view)
            assert plan.finishes == any(len(rack) == 1 for rack in racks), view
            if not plan.finishes:
                assert rack_value(plan.kept, okey) == min(rack_value(r, okey) for r in racks), view
        met[plan and plan.finishes] += 1
    assert min(met[None], met[False], met[True]) > 10
