"""One run of the arena: its stints, and the figures that they add up to."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any

from game.arena.duplicate import Conduct, Inside, Player, Sheet, Stint, sides_of, stints_of
from game.arena.figures import Result, margin, mean_of, side_results
from game.arena.outside import Outside, Terms
from game.arena.workers import play_all
from game.bots import choose
from game.engine.rules import Rules

# Never by the number of jobs: a program that remembers must meet the same hands in any run.
DEALS_FOR_A_PROGRAM = 50
_DEALS_FOR_A_LEVEL = 5


class Run:
    """`bot` is a level, or an outside bot. There is a deal for each of `seeds`."""

    def __init__(self, bot: str | Terms, field: str, rules: Rules, seeds: range) -> None:
        self._bot, self._field, self._rules, self._seeds = bot, field, rules, seeds
        self._sides = len(sides_of(rules))
        self._stints_done = self._hands_done = 0
        self._sheets: list[Sheet] = []  # of the deals that some sides have yet to play
        self.hands = len(seeds) * self._sides
        self.deals: list[list[Result]] = []  # from each side
        self.conduct = Conduct()

    def play(self, jobs: int, tick: Callable[[int], None]) -> None:
        self._play_rest(jobs, tick)
        if self.conduct.given_up:
            self._play_rest(jobs, tick)

    def _play_rest(self, jobs: int, tick: Callable[[int], None]) -> None:
        """It stops at the first stint that gives the bot up, whatever later ones have done."""
        given_up, before = self.conduct.given_up, self._hands_done
        stints = islice(self._stints(), self._stints_done, None)
        with closing(play_all(stints, jobs, lambda hands: tick(before + hands))) as played:
            for sheet, conduct in played:
                self._add(sheet)
                self.conduct.add(conduct)
                if self.conduct.given_up != given_up:
                    return

    def _stints(self) -> Iterator[Stint]:
        make_bot: Callable[[], Player]
        if isinstance(self._bot, str):
            make_bot, size = partial(Inside, partial(choose, self._bot)), _DEALS_FOR_A_LEVEL
        else:
            make_bot, size = partial(Outside, self._bot, self.conduct.given_up), DEALS_FOR_A_PROGRAM
        for start in range(0, len(self._seeds), size):
            seeds = self._seeds[start : start + size]
            yield from stints_of(make_bot, partial(choose, self._field), self._rules, seeds)

    def _add(self, sheet: Sheet) -> None:
        self._stints_done += 1
        self._hands_done += len(sheet)
        self._sheets.append(sheet)
        if len(self._sheets) == self._sides:
            for hands in zip(*self._sheets, strict=True):
                self.deals.append(side_results([[hand] for hand in hands], self._rules))
            self._sheets = []

    def figures(self) -> dict[str, Any]:
        """Of the deals that every side has played, of which there must be one."""
        means = [mean_of(sides) for sides in self.deals]
        mean, thinking = mean_of(means), self.conduct.thinking
        # One deal has no spread, so that between its sides stands in for it.
        leads = [result.lead for result in (means if len(means) > 1 else self.deals[0])]
        return {
            "deals": len(means),
            "lead": _rounded(mean.lead),
            "margin": _rounded(margin(leads)),
            "refused": self.conduct.faults.total(),
            "penalty": _rounded(mean.penalty),
            "field_penalty": _rounded(mean.field_penalty),
            "faults": dict(self.conduct.faults.most_common()),
            "given_up": self.conduct.given_up,
            "ms_per_decision": _rounded(1000 * fmean(thinking)) if thinking else None,
            "ms_slowest": _rounded(1000 * max(thinking)) if thinking else None,
        }


def _rounded(value: float) -> float:
    return round(value, 2) + 0.0  # The sum makes 0.0 of -0.0.
