"""What a round is worth. Pure functions, in fractions, so that a tie is a true tie."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ratings.points import rating_changes

SEATS = range(4)

Sheet = Sequence[Sequence[int]]
"""A table's score sheet: four penalties, in seat order, for each hand that it finished."""


class Score(NamedTuple):
    points: Fraction
    penalty: int


def plain_round(sheets: Sequence[Sheet], hands: int, partners: bool) -> list[list[Score]]:
    """Each table's four scores: the points that its match would give to a rating."""
    tables = []
    for sheet in sheets:
        totals = _totals(sheet)
        points = rating_changes(hands, totals, partners)
        tables.append(
            [Score(Fraction(points[seat]), penalty_of(totals, seat, partners)) for seat in SEATS]
        )
    return tables


def duplicate_round(sheets: Sequence[Sheet], partners: bool) -> list[list[Score]]:
    """Each table's four scores: for each hand, the seat's mean penalty elsewhere, less its own.

    A hand is compared among the tables that finished it, and is worth nothing to any other.
    """
    points = [[Fraction(0)] * len(SEATS) for _ in sheets]
    for hand in range(max(map(len, sheets), default=0)):
        tables = [index for index, sheet in enumerate(sheets) if hand < len(sheet)]
        for seat in SEATS:
            penalties = [penalty_of(sheets[table][hand], seat, partners) for table in tables]
            for table, gain in zip(tables, gains(penalties), strict=True):
                points[table][seat] += gain
    return [
        [Score(won[seat], penalty_of(totals, seat, partners)) for seat in SEATS]
        for won, totals in zip(points, map(_totals, sheets), strict=True)
    ]


def gains(penalties: Sequence[int]) -> list[Fraction]:
    """What one hand gives to each who played it from one seat. Alone, one gains nothing."""
    total, others = sum(penalties), len(penalties) - 1
    return [Fraction(total - own, others) - own if others else Fraction(0) for own in penalties]


def penalty_of(scores: Sequence[int], seat: int, partners: bool) -> int:
    """A seat's own penalty, or with partners its pair's."""
    return scores[seat] + (scores[seat ^ 2] if partners else 0)


def places(scores: Sequence[Score]) -> list[int]:
    """Places from 1: more points first, then the lower penalty. Ties share the better place."""
    keys = [(-score.points, score.penalty) for score in scores]
    ranked = sorted(keys)
    return [1 + bisect_left(ranked, key) for key in keys]


def _totals(sheet: Sheet) -> list[int]:
    return [sum(hand[seat] for hand in sheet) for seat in SEATS]
