"""Hands among masters, experts and regulars, as they are played for training."""

from functools import reduce
from random import Random
from typing import NamedTuple

from game.bots import choose
from game.bots.master.network import Network
from game.bots.master.options import Option, options
from game.engine.actions import Action
from game.engine.board import SEATS
from game.engine.deal import deal_from
from game.engine.hand import Hand, play, start_hand, view_of
from game.engine.rules import Rules

_PLAYERS = {"master": 13, "expert": 5, "regular": 2}
_WITH_PARTNERS = _WITH_RAISING = 0.2


class Step(NamedTuple):
    """One decision. Its options are a master's, the best first, or else another bot's action."""

    hand: Hand
    options: list[Option]

    @property
    def seat(self) -> int:
        return self.hand.board.turn.seat

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.options[0].actions


class Table(NamedTuple):
    players: list[str]
    network: Network | None  # without one, the masters play as experts

    def step(self, hand: Hand) -> Step:
        seat = hand.board.turn.seat
        view, level = view_of(hand, seat), self.players[seat]
        if level == "master" and self.network:
            return Step(hand, sorted(options(view, self.network), key=lambda one: -one.lead))
        action = choose("expert" if level == "master" else level, view, 0)
        return Step(hand, [Option(0.0, (action,), is_judged=False)])


def after(hand: Hand, actions: tuple[Action, ...]) -> Hand:
    return reduce(lambda hand, action: play(hand, hand.board.turn.seat, action), actions, hand)


def play_hand(luck: Random, network: Network | None) -> tuple[Table, list[Step]]:
    table = Table(luck.choices(list(_PLAYERS), list(_PLAYERS.values()), k=len(SEATS)), network)
    rules = Rules(luck.random() < _WITH_PARTNERS, luck.random() < _WITH_RAISING)
    deal = deal_from(f"master {luck.random()}", [""] * len(SEATS), luck.choice(SEATS))
    hand, steps = start_hand(deal, rules), []
    while not hand.is_over:
        steps.append(table.step(hand))
        hand = after(hand, steps[-1].actions)
    return table, steps
