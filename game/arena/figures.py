"""What the scores of duplicate deals say of a bot."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from game.arena.duplicate import Sheet, Side, sides_of
from game.engine.board import SEATS
from game.engine.rules import Rules

Z_95 = 1.96
_T_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # by degrees of freedom


class Result(NamedTuple):
    """Of some deals, taken as one match."""

    penalty: float  # a hand
    field_penalty: float
    lead: float
    wins: float  # a shared first place is a share of a win


def side_results(sheets: Sequence[Sheet], rules: Rules) -> list[Result]:
    """`sheets` are of the same deals, with the bot on each side in turn."""
    sides = sides_of(rules)
    return [_result(sheet, side, sides) for sheet, side in zip(sheets, sides, strict=True)]


def _result(sheet: Sheet, side: Side, sides: Sequence[Side]) -> Result:
    totals = [sum(hand[seat] for hand in sheet for seat in seats) for seats in sides]
    own = totals[sides.index(side)]
    penalty = own / len(side) / len(sheet)
    field = (sum(totals) - own) / (len(SEATS) - len(side)) / len(sheet)
    return Result(penalty, field, field - penalty, (own == min(totals)) / totals.count(own))


def mean_of(results: Sequence[Result]) -> Result:
    return Result(*map(fmean, zip(*results, strict=True)))


def standard_error(values: Sequence[float]) -> float:
    return float(stdev(values) / len(values) ** 0.5)


def margin(values: Sequence[float]) -> float:
    """The half-width of the mean's 95% interval, by Student's t, so that a short run is honest."""
    freedom = len(values) - 1
    # Beyond the table, this series is within half a percent.
    factor = _T_95.get(freedom, Z_95 + 2.4 / freedom + 3 / freedom**2)
    return factor * standard_error(values)
