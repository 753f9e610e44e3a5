"""Duplicate deals: each is played once from every side that the bot can take."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from game.engine.actions import Action
from game.engine.board import SEATS, SeatView
from game.engine.deal import deal_from
from game.engine.hand import Hand, play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.scoring import scores

Chooser = Callable[[SeatView, int], Action]
Side = tuple[int, ...]
Sheet = list[list[int]]


@dataclass
class Conduct:
    """How the bot behaved, apart from its scores."""

    thinking: list[float] = field(default_factory=list)  # seconds for each decision
    faults: Counter[str] = field(default_factory=Counter)  # refused turns, by code
    examples: dict[str, str] = field(default_factory=dict)  # the first of each code, in words
    given_up: str | None = None  # why

    def add(self, later: "Conduct") -> None:
        self.thinking += later.thinking
        self.faults += later.faults
        self.examples |= {k: v for k, v in later.examples.items() if k not in self.examples}
        self.given_up = self.given_up or later.given_up


class Player(Protocol):
    conduct: Conduct

    def play(self, hand: Hand, seed: int) -> Hand:
        """Makes at least one action for the seat on turn."""

    def close(self) -> None: ...


class Inside:
    """A bot that is a function, and is trusted to keep the rules."""

    def __init__(self, choose: Chooser) -> None:
        self._choose = choose
        self.conduct = Conduct()

    def play(self, hand: Hand, seed: int) -> Hand:
        seat = hand.board.turn.seat
        began = time.process_time()
        action = self._choose(view_of(hand, seat), seed)
        self.conduct.thinking.append(time.process_time() - began)
        return play(hand, seat, action)

    def close(self) -> None:
        pass


class Stint(NamedTuple):
    """Some deals from one side. Its bot is made for it alone, so it never meets a deal twice."""

    make_bot: Callable[[], Player]
    field: Chooser
    rules: Rules
    side: Side
    seeds: range


class Played(NamedTuple):
    sheet: Sheet
    conduct: Conduct


def sides_of(rules: Rules) -> Sequence[Side]:
    return [(0, 2), (1, 3)] if rules.partners else [(seat,) for seat in SEATS]


def starter_of(seed: int) -> int:
    return seed % len(SEATS)


def stints_of(
    make_bot: Callable[[], Player], field: Chooser, rules: Rules, seeds: range
) -> list[Stint]:
    return [Stint(make_bot, field, rules, side, seeds) for side in sides_of(rules)]


def play_stint(stint: Stint, after_hand: Callable[[], None] = lambda: None) -> Played:
    sheet, others = [], Inside(stint.field)
    with closing(stint.make_bot()) as bot:
        for seed in stint.seeds:
            deal = deal_from(f"arena {seed}", [""] * len(SEATS), starter_of(seed))
            hand = start_hand(deal, stint.rules)
            while not hand.is_over:
                hand = (bot if hand.board.turn.seat in stint.side else others).play(hand, seed)
            sheet.append(scores(hand))
            after_hand()
    return Played(sheet, bot.conduct)
