"""The highest total that disjoint melds reach, searched on bit masks.

Without okeys, most racks need no search: every tile that is in some meld can be laid. Only a
tile that both a run and a set want, or a second copy that could be laid too, makes a branch,
and a branch ends once even all its usable tiles could not beat the best so far.

Taking the faces `held` off a rack leaves `once ^ held | twice & held` and `twice & ~held`.
"""

from functools import lru_cache
from typing import TypeAlias

from game.engine.solver.masks import (
    COLUMN,
    EVERY_FACE,
    ROW,
    RUN_LENGTHS,
    SETS,
    Shape,
    shapes,
    weight,
)

# A value, the melds with okeys that reach it, and a face that an okey plays among the other tiles.
Best: TypeAlias = tuple[int, tuple[Shape, ...], int]


def plain_value(once: int, twice: int, floor: int = -1, columns: int = ROW) -> int:
    """The value without okeys, with sets only of the numbers in `columns`.

    A value that is no more than `floor` may come back as any number that is no more than it.
    """
    starts = once & once >> 1 & once >> 2
    runs = starts | starts << 1 | starts << 2
    both, either = once & once >> 32, once | once >> 32
    columns &= both & either >> 16 | either & both >> 16
    sets = once & columns * COLUMN
    live, contested = runs | sets, runs & sets
    seconds = twice & live
    if seconds:
        # A second copy counts only in a run and a set, in two runs, or in two sets.
        in_runs, in_sets = seconds & runs, seconds & sets
        in_runs &= in_runs >> 1 | in_runs << 1 | starts & starts << 2
        if in_sets & in_sets - 1:
            others = in_sets >> 16 | in_sets >> 32 | in_sets >> 48
            contested |= in_sets & (others | in_sets << 16 | in_sets << 32 | in_sets << 48)
        seconds &= contested | in_runs
    if not (contested or seconds):
        return weight(live)
    if weight(live) + weight(seconds) <= floor:
        return floor
    if contested:
        return _choosing_a_set(live, seconds, columns, contested.bit_length() - 1 & 15)
    return weight(sets) + _overlapping_runs(runs, seconds)


@lru_cache(maxsize=1024)
def _choosing_a_set(once: int, twice: int, columns: int, number: int) -> int:
    best = plain_value(once, twice, -1, columns ^ 1 << number)
    for size, held, _ in SETS[0][once >> number & COLUMN]:
        held <<= number
        value = size * number
        value += plain_value(once ^ held | twice & held, twice & ~held, best - value, columns)
        if value > best:
            best = value
    return best


def _overlapping_runs(once: int, twice: int) -> int:
    """Every face is in some run. Colours do not meet, so each is solved apart."""
    value = 0
    while twice:
        shift = twice.bit_length() - 1 & ~15
        value += _choosing_a_run(once >> shift & ROW, twice >> shift)
        once &= ~(ROW << shift)
        twice &= ~(ROW << shift)
    return value + weight(once)


@lru_cache(maxsize=512)
def _choosing_a_run(once: int, twice: int) -> int:
    """The lowest face starts a run or stays out."""
    lowest = once & -once
    best = 0
    for length in RUN_LENGTHS:
        held = (lowest << length) - lowest
        if once & held != held:
            break
        value = weight(held)
        value += plain_value(once ^ held | twice & held, twice & ~held, best - value, 0)
        best = max(best, value)
    return max(best, plain_value(once ^ lowest, twice & ~lowest, best, 0))


def forget() -> None:
    """Empties the caches, so that a benchmark can time each rack from cold."""
    _choosing_a_set.cache_clear()
    _choosing_a_run.cache_clear()


def best_value(once: int, twice: int, okeys: int) -> Best:
    if okeys == 1:
        return _with_one_okey(once, twice)
    plain = plain_value(once, twice)
    if not okeys:
        return plain, (), 0
    return _with_one_meld(once, twice, shapes(once, 2), plain, _with_two_melds(once, twice, plain))


def _with_one_okey(once: int, twice: int) -> Best:
    """Tries the okey as each face that would make a meld with two tiles of the rack."""
    both, either = once & once >> 32, once | once >> 32
    columns = (both | both >> 16 | either & either >> 16) & ROW
    in_runs = once >> 1 & (once >> 2 | once << 1) | once << 1 & once << 2
    faces = (in_runs & EVERY_FACE | columns * COLUMN) & ~twice
    best = stand_in = 0
    for column in _COLUMNS_DOWNWARD:
        untried = faces & column
        while untried:
            face = untried & -untried
            untried ^= face
            value = plain_value(once | face, twice | once & face, best)
            if value > best:
                best, stand_in = value, face
    # The masks cannot count a third copy. It needs three melds, so it is seldom of any use.
    beside = twice >> 1 | twice << 1 | once >> 1 & once >> 2 & once << 1 & once << 2
    for rows in (16, 32, 48):
        beside |= twice >> rows | twice << rows
    if thirds := twice & beside & (in_runs | columns * COLUMN):
        melds = [meld for meld in shapes(once, 1) if (meld[1] ^ meld[2]) & thirds]
        return _with_one_meld(once, twice, melds, best, (best, (), stand_in))
    return best, (), stand_in


_COLUMNS_DOWNWARD = [COLUMN << number for number in range(13, 0, -1)]


def _with_one_meld(once: int, twice: int, melds: list[Shape], rest: int, best: Best) -> Best:
    """`best`, unless one of `melds` beats it. The tiles that one leaves make at most `rest`."""
    melds.sort(reverse=True)
    for meld in melds:
        value, held, _ = meld
        if value + rest <= best[0]:
            break
        value += plain_value(once ^ held | twice & held, twice & ~held, best[0] - value)
        if value > best[0]:
            best = value, (meld,), 0
    return best


def _with_two_melds(once: int, twice: int, plain: int) -> Best:
    """The best with up to two melds of one okey each."""
    best = plain
    chosen: tuple[Shape, ...] = ()
    ranked = []
    usable = 0
    for meld in shapes(once, 1):
        value, held, span = meld
        alone = value + plain_value(once ^ held | twice & held, twice & ~held)
        ranked.append((alone, value, held, (span ^ held).bit_length() - 1 & 15, meld))
        usable |= held
    ranked.sort(reverse=True)
    every_tile = weight(usable) + weight(twice & usable)
    for index, (alone, value, held, stand_in, meld) in enumerate(ranked):
        if alone > best:
            best, chosen = alone, (meld,)
        rest, rest_twice = once ^ held | twice & held, twice & ~held
        for other_alone, other_value, other, other_stand_in, second in ranked[index:]:
            if other_alone + value <= best:
                break
            if (
                rest & other == other
                and alone + other_value > best
                and every_tile + stand_in + other_stand_in > best
            ):
                both = value + other_value
                left = rest ^ other | rest_twice & other
                both += plain_value(left, rest_twice & ~other, best - both)
                if both > best:
                    best, chosen = both, (meld, second)
    return best, chosen, 0


def best_shapes(once: int, twice: int, okeys: int) -> tuple[int, list[Shape]]:
    """The value, and all the melds that reach it."""
    total, with_okeys, stand_in = best_value(once, twice, okeys)
    once, twice, missing = once | stand_in, twice | once & stand_in, total
    for value, held, _ in with_okeys:
        once, twice, missing = once ^ held | twice & held, twice & ~held, missing - value
    melds = _plain_shapes(once, twice, missing)
    for index, (value, held, span) in enumerate(melds):
        if held & stand_in:
            melds[index] = value, held ^ stand_in, span
            break
    return total, [*with_okeys, *melds]


def _plain_shapes(once: int, twice: int, missing: int) -> list[Shape]:
    """Takes off, sets first, each meld that leaves the rest worth what is still missing."""
    melds = []

    def takes(value: int, held: int, columns: int) -> bool:
        nonlocal once, twice, missing
        rest, rest_twice, wanted = once ^ held | twice & held, twice & ~held, missing - value
        if plain_value(rest, rest_twice, wanted - 1, columns) != wanted:
            return False
        once, twice, missing = rest, rest_twice, wanted
        melds.append((value, held, held))
        return True

    both, either = once & once >> 32, once | once >> 32
    columns = (both & either >> 16 | either & both >> 16) & ROW
    while columns:
        number = columns.bit_length() - 1
        for size, held, _ in SETS[0][once >> number & COLUMN]:
            if takes(size * number, held << number, columns):
                break
        else:
            columns ^= 1 << number
    while missing:
        starts = once & once >> 1 & once >> 2
        lowest = starts & -starts
        run = once & ~(once + lowest)
        while run >= lowest * 0b111 and not takes(weight(run), run, 0):
            run &= run >> 1 | lowest
        if run < lowest * 0b111:
            once, twice = once ^ lowest, twice & ~lowest
    return melds
