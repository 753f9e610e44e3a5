"""A hand's record as one seat's turns, each step with what that seat could see."""

from itertools import groupby
from typing import NamedTuple

from game.engine.actions import Action, parse_action
from game.engine.board import SeatView
from game.engine.hand import Hand, play, start_hand, view_of
from game.engine.record import Record
from game.storage.pacing import paced


class Step(NamedTuple):
    number: int  # how many of the hand's actions came before this one
    before: SeatView
    action: Action
    after: SeatView
    charged: int = 0  # what a discard came to cost, when the next player opened with it


class LastTurn(list[Step]):
    """The hand ended before its seat had another."""

    def __init__(self, steps: list[Step], end: Hand) -> None:
        super().__init__(steps)
        self.end = end


def turns_of(record: Record, seat: int) -> list[list[Step]]:
    hand, steps = start_hand(record.deal, record.rules), []
    for number, action in enumerate(map(parse_action, paced(record.actions))):
        mover, before = hand.board.turn.seat, hand
        hand = play(hand, mover, action)
        steps.append(Step(number, view_of(before, mover), action, view_of(hand, mover)))
        for charge in hand.board.charges[len(before.board.charges) :]:
            if charge.rule == "taken_tile_penalty":
                thrown = next(step for step in reversed(steps) if step.before.seat == charge.seat)
                steps[thrown.number] = thrown._replace(charged=charge.amount)
    by_mover = groupby(steps, key=lambda step: step.before.seat)
    turns = [list(turn) for mover, turn in by_mover if mover == seat]
    if turns and hand.is_over:
        turns[-1] = LastTurn(turns[-1], hand)
    return turns
