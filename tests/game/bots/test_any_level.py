"""What holds for every bot, in whole hands and in turns that a person left half done."""

from contextlib import suppress
from random import Random

import pytest

from config.lib.refusal import Refusal
from game.bots import LEVELS, choose, opening_plan
from game.engine.actions import Action
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.scoring import finish_of
from game.engine.solver import best_melds, best_pairs, plan_turn
from tests.support.positions import position, random_rules, seeded_deal
from tests.support.small_positions import view_with

TAKING_BACK = ("give_back", "undo", "collect")


def finish_turn(hand, level, seed=0):
    """The engine refuses any illegal action, and a bot that loops runs out of steps."""
    seat = hand.board.turn.seat
    for _ in range(40):
        action = choose(level, view_of(hand, seat), seed)
        hand = play(hand, seat, action)
        if action.do == "discard":
            return hand
    raise AssertionError(f"{level} never ends its turn: {view_of(hand, seat)}")


def fumble(hand, luck):
    """A few legal actions with no plan behind them."""
    seat = hand.board.turn.seat
    for _ in range(luck.randint(1, 8)):
        rack, board = hand.racks[seat], hand.board
        melds = best_melds(rack, board.indicator).melds
        pairs = best_pairs(rack, board.indicator, board.rules)
        actions = [
            Action("take"),
            Action(luck.choice(("draw", "undo", "collect", "give_back"))),
            Action("lay", groups=melds[: luck.randint(1, 4)]),
            Action("lay_pairs", groups=pairs[: luck.randint(1, 6)]),
            *(
                Action(do, luck.choice(rack), index)
                for index in range(len(board.melds))
                for do in ("lay_off", "swap")
            ),
        ]
        luck.shuffle(actions)
        for action in actions:
            with suppress(Refusal):
                hand = play(hand, seat, action)
                break
    return hand


@pytest.mark.parametrize("level", LEVELS)
def test_whole_hands_are_played_without_a_foul(level):
    for seed in range(8):
        hand = start_hand(seeded_deal(seed), Rules(partners=seed % 2 == 1, raising=seed % 4 > 1))
        while not hand.is_over:
            hand = finish_turn(hand, level, seed)
        assert hand.board.fouls == ((), (), (), ())
        assert any(hand.board.openings)


def taken_back(hand, since):
    return [
        seen.do
        for seen in list(hand.board.history)[len(since.board.history) :]
        if seen.do in TAKING_BACK
    ]


@pytest.mark.parametrize("seed", range(24))
def test_no_bot_takes_anything_back_under_any_rules(seed):
    luck = Random(seed)
    hand = start = start_hand(seeded_deal(seed), random_rules(luck))
    levels = luck.sample(LEVELS, 4)
    while not hand.is_over:
        hand = finish_turn(hand, levels[hand.board.turn.seat], seed)
    assert taken_back(hand, start) == []


@pytest.mark.parametrize("seed", range(10))
def test_any_half_done_turn_is_completed_and_taken_back_only_if_it_must_be(seed):
    luck = Random(seed)
    hand = start_hand(seeded_deal(100 + seed), random_rules(luck) if seed % 4 else Rules())
    while not hand.is_over:
        fumbled = fumble(hand, luck)
        view = view_of(fumbled, fumbled.board.turn.seat)
        endings = [finish_turn(fumbled, level) for level in LEVELS]
        if view.board.turn.phase == "draw" or plan_turn(view):
            assert not any(taken_back(ending, fumbled) for ending in endings)
        hand = luck.choice(endings)


@pytest.mark.parametrize("level", LEVELS)
def test_a_finish_is_taken(level):
    rack = "R1 R2 R3 R4 R1 R2 R3 B1 B2 B3 B4 B1 B2 B3 G1 G2 G3 G4 G1 G2 G3 *"
    assert finish_of(finish_turn(position(rack), level).board).multiplier == 4


@pytest.mark.parametrize("level", LEVELS)
def test_the_only_safe_tile_is_thrown_even_from_a_meld(level):
    view = view_with("B4 B5 B6 R10 G10", "R11 R12 R13 | G11 G12 G13 | B1 B2 B3 | B7 B8 B9")
    assert choose(level, view, 0) == Action("discard", "B5")


def test_regular_opens_at_once_and_throws_its_loneliest_tile():
    hand = position("R11 R12 R13 B11 B12 B13 G11 G12 G13")
    assert choose("regular", view_of(hand, 0), 0) == opening_plan(view_of(hand, 0))[0]
    assert choose("regular", view_with("R4 R5 B9 G9 K12"), 0) == Action("discard", "K12")
