"""Who sits with whom in a round. Pure functions: the same lot gives the same tables."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import exp
from random import Random
from typing import TypeVar

Id = TypeVar("Id", bound=Hashable)

SEATS = 4
TRIES = 6000
TRIES_PER_ENTRANT = 100
# At first a swap that adds a repeat is taken about one time in seven, which leads out of dead ends.
FIRST_HEAT = 0.5


def seat_round(
    order: Sequence[Id],
    met: Mapping[frozenset[Id], int],
    partners: bool,
    chance: Random,
    points: Mapping[Id, float] | None,
) -> list[list[Id | None]]:
    """Tables of four seats, the leaders' first. `None` is a bot, and only the last table has any.

    Nobody sits at a later table than someone with fewer `points`, and without `points` the round is
    drawn by lot. `met` says how often two have shared a table. With partners an entrant is a pair,
    and has the seats 0 and 2, or 1 and 3.
    """
    size = SEATS // 2 if partners else SEATS
    worth = {entrant: points.get(entrant, 0) if points else 0 for entrant in order}
    row = list(order)
    chance.shuffle(row)
    row.sort(key=lambda entrant: -worth[entrant])
    spread = _with_few_repeats(_meetings(row, met), [worth[each] for each in row], size, chance)

    tables: list[list[Id | None]] = []
    for first in range(0, len(row), size):
        sitters: list[Id | None] = [row[index] for index in spread[first : first + size]]
        sitters += [None] * (size - len(sitters))
        chance.shuffle(sitters)
        tables.append(sitters * (SEATS // size))
    return tables


def _meetings(row: Sequence[Id], met: Mapping[frozenset[Id], int]) -> list[list[int]]:
    """`met` as a square of places in the row, without those who no longer play."""
    places = {entrant: index for index, entrant in enumerate(row)}
    square = [[0] * len(row) for _ in row]
    for two, times in met.items():
        if len(two) == 2 and all(entrant in places for entrant in two):
            one, other = (places[entrant] for entrant in two)
            square[one][other] = square[other][one] = times
    return square


def _with_few_repeats(
    meetings: Sequence[Sequence[int]], worth: Sequence[float], size: int, chance: Random
) -> list[int]:
    """An order of the row in which only equals have changed places, found by annealing.

    The fewest repeats are as hard to find as a graph's colouring, so the search is bounded.
    """
    count = len(worth)
    equals: dict[float, list[int]] = defaultdict(list)
    for place, value in enumerate(worth):
        equals[value].append(place)
    choices = [equals[value] for value in worth]
    movable = [at for at in range(count) if choices[at][0] // size != choices[at][-1] // size]
    row = list(range(count))

    def repeats(place: int) -> int:
        first = place - place % size
        return sum(map(meetings[row[place]].__getitem__, row[first : first + size]))

    total = least = sum(map(repeats, range(count))) // 2
    best = row.copy()
    tries = TRIES + TRIES_PER_ENTRANT * len(movable) if movable else 0
    for left in range(tries, 0, -1):
        if not least:
            break
        one = chance.choice(movable)
        if not (before := repeats(one)):
            continue
        other = chance.choice(choices[one])
        if one // size == other // size:
            continue
        before += repeats(other)
        row[one], row[other] = row[other], row[one]
        added = repeats(one) + repeats(other) - before
        if added > 0 and chance.random() >= exp(-added * tries / (FIRST_HEAT * left)):
            row[one], row[other] = row[other], row[one]
        elif (total := total + added) < least:
            least, best = total, row.copy()
    return best
