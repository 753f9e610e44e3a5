"""The arena of `mini101 arena` in matches of five hands, on numbered deals and with `rival`.

Each deal is played once for every seat that the bot can take, so the luck of the deal cancels:
a bot of the field's own kind would have a lead of exactly 0. The lead is therefore also the
gain on what the field's bot makes in the same seats. A lead is the opponents' mean penalty less
the bot's own. With partners the bot plays both seats of a side.

With --blind-to, each deal is played again by the same bot, to which those rules look switched
off. The gain is what knowing them adds to its lead.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from statistics import fmean

from benchmarks import rival
from game.arena.duplicate import Inside, Played, Stint, play_stint, sides_of, stints_of
from game.arena.figures import Z_95, Result, mean_of, side_results, standard_error
from game.arena.options import add_jobs, add_rules, chosen_rules
from game.arena.workers import play_all
from game.bots import LEVELS, choose
from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.rules import Rules

BOTS = (*LEVELS, "rival")
HANDS_IN_MATCH = 5
# These change only the scores, so a bot that is blind to them still makes legal moves.
SCORING_RULES = ("taken_tile_penalty", "okey_swap_penalty", "big_opening_bonus", "four_pairs_void")


class Arena:
    def __init__(self, bot: str, field: str, rules: Rules, blind_to: Sequence[str] = ()) -> None:
        rules_seen = rules._replace(**dict.fromkeys(blind_to, False))
        self._make_bot = partial(Inside, partial(_choose, bot, rules_seen))
        self._field, self._rules = partial(_choose, field, rules), rules
        self.thinking: list[float] = []  # the bot's CPU seconds for each decision

    def play_match(self, seeds: range) -> Result:
        """In this process."""
        return self.score(map(play_stint, self.stints(seeds)))

    def stints(self, seeds: range) -> list[Stint]:
        return stints_of(self._make_bot, self._field, self._rules, seeds)

    def score(self, played: Iterator[Played]) -> Result:
        """Takes one match's stints from `played`."""
        sheets = []
        for sheet, conduct in islice(played, len(sides_of(self._rules))):
            sheets.append(sheet)
            self.thinking += conduct.thinking
        return mean_of(side_results(sheets, self._rules))


def _choose(name: str, rules_seen: Rules, view: SeatView, seed: int) -> Action:
    view = view._replace(board=view.board._replace(rules=rules_seen))
    return rival.choose(view) if name == "rival" else choose(name, view, seed)


def intervals(results: Sequence[Result]) -> dict[str, tuple[float, float]]:
    """Each figure's mean, and the half-width of its 95% interval over independent matches."""
    columns = zip(Result._fields, zip(*results, strict=True), strict=True)
    return {name: _interval(values) for name, values in columns}


def _interval(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), Z_95 * standard_error(values)


def _matches(first: int, deals: int) -> Iterator[range]:
    for start in range(first, first + deals, HANDS_IN_MATCH):
        yield range(start, start + HANDS_IN_MATCH)


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=BOTS, default="expert")
    parser.add_argument("--field", choices=BOTS, default="regular")
    parser.add_argument("--deals", type=int, default=2000, help="rounded up to whole matches")
    parser.add_argument("--first-seed", type=int, default=0)
    add_rules(parser)
    add_jobs(parser)
    parser.add_argument("--blind-to", nargs="+", choices=(*SCORING_RULES, "all"), default=[])
    options = parser.parse_args(arguments)
    if options.deals <= HANDS_IN_MATCH:
        parser.error(f"an interval needs two matches, so more than {HANDS_IN_MATCH} deals")
    rules, jobs = chosen_rules(options), vars(options).pop("jobs")
    blind_to = SCORING_RULES if "all" in options.blind_to else options.blind_to
    arena = Arena(options.bot, options.field, rules)
    blind = Arena(options.bot, options.field, rules, blind_to)
    results: list[Result] = []
    gains: list[float] = []
    matches = list(_matches(options.first_seed, options.deals))
    arenas = (arena, blind) if blind_to else (arena,)
    stints = (stint for seeds in matches for each in arenas for stint in each.stints(seeds))
    with closing(play_all(stints, jobs)) as played:
        for _ in matches:
            results.append(arena.score(played))
            if blind_to:
                gains.append(results[-1].lead - blind.score(played).lead)
            if len(results) % 10 == 0:
                lead, margin = intervals(results)["lead"]
                done = f"{len(results) * HANDS_IN_MATCH}/{options.deals} deals"
                print(f"{done}: lead {lead:+.1f} ± {margin:.1f}", file=sys.stderr)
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
