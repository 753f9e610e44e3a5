"""What the bots do, and the reasons that the expert gives, under each house rule."""

import pytest

from game.bots import Reason, advice, choose, discard_costs
from game.bots.chances import WEIGHTS, opening_signs, swap_signs, turn_signs
from game.bots.choices import choices
from game.bots.counting import Unseen
from game.bots.features import Standing
from game.bots.network import trained
from game.bots.stakes import exposed, lead_if_void, settled, stakes_of
from game.engine.actions import Action
from game.engine.board import Charge, Opening
from game.engine.hand import view_of
from game.engine.moves import move
from tests.support.positions import action, position
from tests.support.small_positions import view_with, with_board

MELDS, PAIRS = (Opening("melds", 101),) * 3, (Opening("pairs", 5),) * 3
HIGH_RUNS = "R11 R12 R13 B11 B12 B13 G11 G12 G13"
SHORT_OF_BIG = f"{HIGH_RUNS} K10 K11 K12"  # 141
LOW_RUNS = "R5 R6 R7 | B5 B6 B7 | G5 G6 G7"
FIVE_PAIRS = "R1 R1 B3 B3 G5 G5 K7 K7 R9 R9"
SOUND = pytest.mark.parametrize("level", ["regular", "expert", "master"])


def after_turn(view, level):
    while view.board.turn.seat == view.seat and view.board.turn.phase != "hand_over":
        view = move(view, choose(level, view, 0))
    return view


def test_the_weights_fit_the_signs():
    view = view_with("R1 B9", "R5 * R7")
    board, unseen = view.board, Unseen(view)
    opening = opening_signs(board, 0, unseen, "B9")
    swap = swap_signs(board, 0, unseen, board.melds[0], 1)
    signs = {"melds": opening, "pairs": opening, "swap": swap, "turn": turn_signs(board, 0)}
    assert {e: len(s) for e, s in signs.items()} == {e: len(w) for e, w in WEIGHTS.items()}


@SOUND
@pytest.mark.parametrize(("others", "thrown"), [((None,) * 3, "R3"), (MELDS, "G12")])
def test_a_low_tile_is_thrown_until_the_next_player_has_opened(level, others, thrown):
    view = view_with("R3 B7 G12", "K5 K6 K7", "melds", others=others, taken_tile_penalty=True)
    assert choose(level, view, 0) == Action("discard", thrown)


def test_hints_and_reviews_know_why_a_low_tile_is_better():
    view = view_with("R3 B7 G12", "K5 K6 K7", "melds", taken_tile_penalty=True)
    costs = discard_costs(view, 0)
    assert costs["R3"] < costs["G12"]
    assert advice(view, 0).reason == Reason.DISCARD_LOW


def test_a_tile_is_taken_to_charge_its_thrower():
    rack = "R11 R12 R13 B11 B12 B13 G11 G12 R1 R4 R7 B2 B5 B8 G3 G6 G9 K4 K7 K9 R9"
    hand = position("G13", rack, script="discard G13", taken_tile_penalty=True)
    advised = advice(view_of(hand, 1), 0)
    assert advised[:4] == (Action("take"), Reason.TAKE_TO_CHARGE, "G13", 130)


@pytest.mark.parametrize(("partners", "gain"), [(False, 130 / 3), (True, 130)])
def test_an_opponents_charge_counts_as_it_does_in_a_lead(partners, gain):
    view = view_with(f"{HIGH_RUNS} R1", taken="G13", taken_tile_penalty=True, partners=partners)
    opened = move(view, action("lay R11 R12 R13 | B11 B12 B13 | G11 G12 G13"))
    assert settled(opened) == pytest.approx(gain)


@SOUND
@pytest.mark.parametrize("rest", ["R3 B1 K4 G9", "B1"])
def test_a_meld_is_laid_for_the_bonus_rather_than_laid_off(level, rest):
    rack = f"{SHORT_OF_BIG} R4 B4 G4 {rest}"
    view = view_with(rack, LOW_RUNS, others=MELDS, stock=2, big_opening_bonus=True)
    assert after_turn(view, level).board.charges == (Charge(0, "big_opening_bonus", -101, 0),)


def test_an_opening_that_a_person_began_is_made_big():
    rack = f"{SHORT_OF_BIG} R4 B4 G4 R3 B1 K8 G9"
    view = view_with(rack, LOW_RUNS, others=MELDS, stock=2, big_opening_bonus=True)
    view = move(view, action("lay R11 R12 R13 | B11 B12 B13 | G11 G12 G13"))
    advised = advice(view, 0)
    assert (advised.reason, advised.size) == (Reason.BONUS_BY_MELDS, 153)
    assert after_turn(view, "expert").board.openings[0].size == 153


def test_no_hint_says_to_wait_for_a_bonus_that_the_rack_has_reached():
    rack = "R11 R12 R13 B11 B12 B13 K11 K12 K13 G10 G11 G12 R4 R5 R6 G1 G4 K4 K8 B1 B6 R9"
    view = view_of(position(rack, big_opening_bonus=True), 0)
    assert advice(view, 0).reason == Reason.DISCARD_AND_WAIT


def test_a_discard_that_spoils_a_big_opening_loses_its_promise():
    view = view_with(f"{SHORT_OF_BIG} R4 B4 G4 B1 K8", big_opening_bonus=True)
    standing = Standing(view, Unseen(view))
    assert stakes_of(standing, "B1").bonus_ahead > 90
    assert stakes_of(standing, "K11").bonus_ahead < 20


@SOUND
def test_an_okey_stands_for_a_tile_that_nobody_can_have(level):
    table = "R4 B4 G4 K4 | R2 R3 R4"
    view = view_with("R5 R6 * G12 B1 K9", table, "melds", others=MELDS, stock=3)
    assert after_turn(view, level).board.melds[-1].tiles == ("R5", "R6", "K2")
    view = with_board(view, rules=view.board.rules._replace(okey_swap_penalty=True))
    assert after_turn(view, level).board.melds[-1].tiles == ("K2", "R5", "R6")


def test_moving_an_okey_leaves_no_opening_to_begin_short():
    rack = "R1 R11 R12 R13 B1 B6 B8 B10 B11 B12 G1 * G5 G8 G9 G12 G12 K1 K2 K3 K11 F"
    table = "B13 G13 K13 | G3 G4 G5 G6 G7 | * G10 K10 R10 | R10 R11 R12 | R8 G8 K8"
    view = view_with(rack, table, indicator="G1", others=MELDS, stock=6, okey_swap_penalty=True)
    firsts = {choice.actions[0] for choice in choices(view, trained()) if choice.actions}
    assert len(firsts) > 1
    assert all(move(view, first).board.openings[0] for first in firsts)


@pytest.mark.parametrize(("owner", "at_risk"), [(0, True), (1, False), (2, True)])
def test_only_the_okeys_of_its_own_side_are_a_risk(owner, at_risk):
    view = view_with("B1 K9", "R5 * R7", "melds", partners=True, okey_swap_penalty=True)
    assert (exposed(with_board(view, owners=(owner,)), Unseen(view)) < 0) == at_risk


@pytest.mark.parametrize(("owner", "reason"), [(1, Reason.SWAP_TO_CHARGE), (0, Reason.SWAP)])
def test_a_swap_is_said_to_charge_only_if_it_does(owner, reason):
    view = view_with("R6 G12 B1 K9", "R5 * R7", "melds", stock=0, okey_swap_penalty=True)
    assert advice(with_board(view, owners=(owner,)), 0).reason == reason


def test_the_fourth_opening_with_pairs_is_made_when_the_hand_is_lost():
    rack = f"{FIVE_PAIRS} B13 G13 K12 R12 B11 G10 K10 R6 B6 G8 K4 B8"
    view = view_with(rack, others=PAIRS, stock=2, four_pairs_void=True)
    advised = advice(view, 0)
    assert advised.reason == Reason.OPEN_TO_VOID
    assert advice(move(view, advised.action), 0).reason == Reason.DISCARD_TO_VOID


def test_a_hand_is_not_voided_with_the_others_fouls_in_it():
    rack = f"{FIVE_PAIRS} B13 G13 K12 R12 B11 G10 K10 R6 B6 G8 K4 B8"
    view = view_with(rack, others=PAIRS, stock=2, four_pairs_void=True)
    view = with_board(view, fouls=((), *[("okey", "collect", "collect")] * 3))
    assert lead_if_void(view) == pytest.approx(-303)
    assert advice(view, 0).reason == Reason.DISCARD_AND_PLAY_ON


@SOUND
def test_who_must_wait_to_lay_off_keeps_a_tile_that_is_no_foul(level):
    rack = f"{HIGH_RUNS} K4 K5 K6 R4 B4"
    view = view_with(rack, LOW_RUNS, others=MELDS, stock=0, wait_to_lay_off=True)
    board = after_turn(view, level).board
    assert board.openings[0]
    assert not board.fouls[0]


def test_a_look_ahead_is_free_of_this_turns_wait_and_limit():
    rack = f"{HIGH_RUNS} R4 B4 K8 B1"
    opening = action("lay R11 R12 R13 | B11 B12 B13 | G11 G12 G13")
    book, waiting = (view_with(rack, LOW_RUNS, wait_to_lay_off=on) for on in (False, True))
    assert discard_costs(move(waiting, opening), 0) == discard_costs(move(book, opening), 0)
    book, limited = (
        move(move(view, action("lay_off R8 0")), action("lay_off R9 0"))
        for on in (False, True)
        for view in [view_with("R8 R9 R10 K8 B1", LOW_RUNS, "melds", lay_off_limit=on)]
    )
    assert discard_costs(limited, 0) == discard_costs(book, 0)
