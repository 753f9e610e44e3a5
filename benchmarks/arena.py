"""Plays one bot against a field of another on duplicate deals.

Each deal is played once for every seat that the bot can take, so the luck of the deal cancels:
a bot of the field's own kind would have a lead of exactly 0. The lead is therefore also the
gain on what the field's bot makes in the same seats. A lead is the opponents' mean penalty less
the bot's own. With partners the bot plays both seats of a side.

With --blind-to, each deal is played again by the same bot, to which those rules look switched
off. The gain is what knowing them adds to its lead.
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
from game.engine.actions import Action
from game.engine.board import SEATS, SeatView
from game.engine.deal import deal_from
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import HOUSE_RULES, Rules
from game.engine.scoring import scores
from game.match.presets import PRESETS

BOTS = (*LEVELS, "rival")
HANDS_IN_MATCH = 5
# These change only the scores, so a bot that is blind to them still makes legal moves.
SCORING_RULES = ("taken_tile_penalty", "okey_swap_penalty", "big_opening_bonus", "four_pairs_void")
_Z_95 = 1.96


class Result(NamedTuple):
    """One match's deals, as the mean over the seats that the bot took."""

    penalty: float  # a hand
    field_penalty: float
    lead: float
    wins: float  # a shared first place is a share of a win


class Arena:
    def __init__(self, bot: str, field: str, rules: Rules, blind_to: Sequence[str] = ()) -> None:
        self._bot, self._field, self._rules = bot, field, rules
        self._rules_seen = rules._replace(**dict.fromkeys(blind_to, False))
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
            view = view_of(hand, seat)
            if seat in side:
                view = view._replace(board=view.board._replace(rules=self._rules_seen))
                began = time.process_time()
                action = _choose(self._bot, view, seed)
                self.thinking.append(time.process_time() - began)
            else:
                action = _choose(self._field, view, seed)
            hand = play(hand, seat, action)
        return scores(hand)


def _choose(name: str, view: SeatView, seed: int) -> Action:
    return rival.choose(view) if name == "rival" else choose(name, view, seed)


def intervals(results: Sequence[Result]) -> dict[str, tuple[float, float]]:
    """Each figure's mean, and the half-width of its 95% interval over independent matches."""
    columns = zip(Result._fields, zip(*results, strict=True), strict=True)
    return {name: _interval(values) for name, values in columns}


def _interval(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), _Z_95 * stdev(values) / len(values) ** 0.5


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
    parser.add_argument("--preset", choices=PRESETS, default="book")
    parser.add_argument(
        "--rules", nargs="+", choices=(*HOUSE_RULES, "all"), default=[], help="besides the preset's"
    )
    parser.add_argument("--blind-to", nargs="+", choices=(*SCORING_RULES, "all"), default=[])
    options = parser.parse_args(arguments)
    if options.deals <= HANDS_IN_MATCH:
        parser.error(f"an interval needs two matches, so more than {HANDS_IN_MATCH} deals")
    chosen = (*PRESETS[options.preset].switched_on, *options.rules)
    switched_on = {name: True for name in HOUSE_RULES if name in chosen or "all" in chosen}
    rules = Rules(options.partners, options.raising, **switched_on)
    blind_to = SCORING_RULES if "all" in options.blind_to else options.blind_to
    arena = Arena(options.bot, options.field, rules)
    blind = Arena(options.bot, options.field, rules, blind_to)
    results: list[Result] = []
    gains: list[float] = []
    for seeds in _matches(options.first_seed, options.deals):
        results.append(arena.play_match(seeds))
        if blind_to:
            gains.append(results[-1].lead - blind.play_match(seeds).lead)
        if len(results) % 10 == 0:
            lead, margin = intervals(results)["lead"]
            done = len(results) * HANDS_IN_MATCH
            print(f"{done}/{options.deals} deals: lead {lead:+.1f} ± {margin:.1f}", file=sys.stderr)
    figures = intervals(results) | ({"gain": _interval(gains)} if gains else {})
    report = {
        **vars(options),
        "deals": len(results) * HANDS_IN_MATCH,
        **{
            name: {"mean": round(mean, 3), "margin_95": round(margin, 3)}
            for name, (mean, margin) in figures.items()
        },
        "cpu_ms_per_decision": round(1000 * fmean(arena.thinking), 2),
        "cpu_ms_slowest": round(1000 * max(arena.thinking), 1),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
