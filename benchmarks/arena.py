"""Plays one bot against a field of another on duplicate deals.

Each deal is played once for every seat that the bot can take, so the luck of the deal cancels:
a bot of the field's own kind would have a lead of exactly 0. The lead is therefore also the
gain on what the field's bot makes in the same seats. A lead is the opponents' mean penalty less
the bot's own. With partners the bot plays both seats of a side.
"""

import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks import rival
from game.bots import LEVELS, choose
from game.engine.board import SEATS
from game.engine.deal import deal_from
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from game.engine.scoring import scores

BOTS = (*LEVELS, "rival")
HANDS_IN_MATCH = 5
_Z_95 = 1.96


class Result(NamedTuple):
    """One match's deals, as the mean over the seats that the bot took."""

    penalty: float  # a hand
    field_penalty: float
    lead: float
    wins: float  # a shared first place is a share of a win


class Arena:
    def __init__(self, bot: str, field: str, rules: Rules) -> None:
        self._bot, self._field, self._rules = bot, field, rules
        self._sides = [[0, 2], [1, 3]] if rules.partners else [[seat] for seat in SEATS]
        self.thinking: list[float] = []  # the bot's CPU seconds for each decision

    def play_match(self, seeds: range) -> Result:
        results = []
        for side in self._sides:
            sheet = [self._play_hand(seed, side) for seed in seeds]
            totals = [sum(hand[seat] for hand in sheet for seat in s) for s in self._sides]
            own = totals[self._sides.index(side)]
            penalty = own / len(side) / len(seeds)
            field = (sum(totals) - own) / (len(SEATS) - len(side)) / len(seeds)
            wins = (own == min(totals)) / totals.count(own)
            results.append(Result(penalty, field, field - penalty, wins))
        return Result(*map(fmean, zip(*results, strict=True)))

    def _play_hand(self, seed: int, side: Sequence[int]) -> list[int]:
        deal = deal_from(f"arena {seed}", [""] * len(SEATS), seed % len(SEATS))
        hand = start_hand(deal, self._rules)
        while not hand.is_over:
            seat = hand.board.turn.seat
            name, view = self._bot if seat in side else self._field, view_of(hand, seat)
            began = time.process_time()
            action = rival.choose(view) if name == "rival" else choose(name, view, seed)
            if seat in side:
                self.thinking.append(time.process_time() - began)
            hand = play(hand, seat, action)
        return scores(hand)


def intervals(results: Sequence[Result]) -> dict[str, tuple[float, float]]:
    """Each figure's mean, and the half-width of its 95% interval over independent matches."""
    columns = zip(Result._fields, zip(*results, strict=True), strict=True)
    return {name: (fmean(v), _Z_95 * stdev(v) / len(v) ** 0.5) for name, v in columns}


def _matches(first: int, deals: int) -> Iterator[range]:
    for start in range(first, first + deals, HANDS_IN_MATCH):
        yield range(start, start + HANDS_IN_MATCH)


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=BOTS, default="expert")
    parser.add_argument("--field", choices=BOTS, default="regular")
    parser.add_argument("--deals", type=int, default=2000, help="rounded up to whole matches")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--partners", action="store_true")
    parser.add_argument("--raising", action="store_true")
    options = parser.parse_args(arguments)
    if options.deals <= HANDS_IN_MATCH:
        parser.error(f"an interval needs two matches, so more than {HANDS_IN_MATCH} deals")
    arena = Arena(options.bot, options.field, Rules(options.partners, options.raising))
    results: list[Result] = []
    for seeds in _matches(options.first_seed, options.deals):
        results.append(arena.play_match(seeds))
        if len(results) % 10 == 0:
            lead, margin = intervals(results)["lead"]
            done = len(results) * HANDS_IN_MATCH
            print(f"{done}/{options.deals} deals: lead {lead:+.1f} ± {margin:.1f}", file=sys.stderr)
    report = {
        **vars(options),
        "deals": len(results) * HANDS_IN_MATCH,
        **{
            name: {"mean": round(mean, 3), "margin_95": round(margin, 3)}
            for name, (mean, margin) in intervals(results).items()
        },
        "cpu_ms_per_decision": round(1000 * fmean(arena.thinking), 2),
        "cpu_ms_slowest": round(1000 * max(arena.thinking), 1),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
