"""What a match's result is worth. Pure functions of four totals in seat order."""

from collections.abc import Sequence

STARTING_RATING = 1000
FLIGHT_PENALTY = 10


def places(totals: Sequence[int], partners: bool) -> list[int]:
    """Each seat's place, from 1. Ties share the better place, and partners share theirs."""
    if partners:
        sides = (totals[0] + totals[2], totals[1] + totals[3])
        return [1 + (sides[seat % 2] > min(sides)) for seat in range(4)]
    return [1 + sum(other < total for other in totals) for total in totals]


def rating_changes(hands: int, totals: Sequence[int], partners: bool) -> list[int]:
    ranks = places(totals, partners)
    if partners:
        return [0 if max(ranks) == 1 else hands if rank == 1 else -hands for rank in ranks]
    half = (hands + 1) // 2
    prizes = (hands, half, -half, -hands)
    return [_mean(prizes[rank - 1 :][: ranks.count(rank)]) for rank in ranks]


def _mean(values: Sequence[int]) -> int:
    """Halves go away from zero, where `round` would take them to the even number."""
    size = (2 * abs(sum(values)) + len(values)) // (2 * len(values))
    return size if sum(values) > 0 else -size
