"""The highest total that disjoint melds reach, searched on bit masks.

Without okeys, most racks need no search: every tile that is in some meld can be laid. Only a
tile that both a run and a set want, or a second copy that could be laid too, makes a branch.
Melds with okeys are chosen first, the dearest first, until no other can beat the best so far.

Taking the faces `held` off a rack leaves `once ^ held | twice & held` and `twice & ~held`.
"""

from functools import lru_cache

from game.engine.solver.masks import COLUMN, ROW, RUN_LENGTHS, SETS, Shape, shapes, weight


def plain_value(once: int, twice: int, columns: int = ROW) -> int:
    """The value without okeys. Sets are made only of the numbers in `columns`."""
    starts = once & once >> 1 & once >> 2
    runs = starts | starts << 1 | starts << 2
    both, either = once & once >> 32, once | once >> 32
    columns &= both & either >> 16 | either & both >> 16
    sets = once & columns * COLUMN
    contested = runs & sets
    if doubled := twice & sets:
        contested |= doubled & (doubled >> 16 | doubled >> 32 | doubled >> 48)
    if contested:
        live = runs | sets
        return _choosing_a_set(live, twice & live, columns, contested.bit_length() - 1 & 15)
    doubled = twice & runs
    if doubled and doubled & (doubled >> 1 | starts & starts << 2):
        return weight(sets) + _choosing_a_run(runs, doubled)
    return weight(runs | sets)


@lru_cache(maxsize=1024)
def _choosing_a_set(once: int, twice: int, columns: int, number: int) -> int:
    best = plain_value(once, twice, columns ^ 1 << number)
    for size, held, _ in SETS[0][once >> number & COLUMN]:
        held <<= number
        value = size * number + plain_value(once ^ held | twice & held, twice & ~held, columns)
        if value > best:
            best = value
    return best


@lru_cache(maxsize=512)
def _choosing_a_run(once: int, twice: int) -> int:
    """The lowest face starts a run or stays out."""
    lowest = once & -once
    best = plain_value(once ^ lowest, twice & ~lowest, 0)
    for length in RUN_LENGTHS:
        held = (lowest << length) - lowest
        if once & held != held:
            break
        best = max(best, weight(held) + plain_value(once ^ held | twice & held, twice & ~held, 0))
    return best


def forget() -> None:
    """Empties the caches, so that a benchmark can time each rack from cold."""
    _choosing_a_set.cache_clear()
    _choosing_a_run.cache_clear()


def best_value(once: int, twice: int, okeys: int) -> tuple[int, tuple[Shape, ...]]:
    """The value, and the melds with okeys that reach it."""
    plain = plain_value(once, twice)
    if not okeys:
        return plain, ()
    if okeys == 1:
        return _with_one_meld(once, twice, shapes(once, 1), plain, (plain, ()))
    best = _with_two_melds(once, twice, plain)
    return _with_one_meld(once, twice, shapes(once, 2), plain, best)


def _with_one_meld(
    once: int, twice: int, melds: list[Shape], plain: int, best: tuple[int, tuple[Shape, ...]]
) -> tuple[int, tuple[Shape, ...]]:
    """`best`, unless one of `melds` does better with the tiles that it leaves."""
    melds.sort(reverse=True)
    for meld in melds:
        value, held, _ = meld
        if value + plain <= best[0]:
            break
        value += plain_value(once ^ held | twice & held, twice & ~held)
        if value > best[0]:
            best = value, (meld,)
    return best


def _with_two_melds(once: int, twice: int, plain: int) -> tuple[int, tuple[Shape, ...]]:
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
                left = plain_value(rest ^ other | rest_twice & other, rest_twice & ~other)
                if value + other_value + left > best:
                    best, chosen = value + other_value + left, (meld, second)
    return best, chosen


def best_shapes(once: int, twice: int, okeys: int) -> tuple[int, list[Shape]]:
    """The value, and all the melds that reach it."""
    total, with_okeys = best_value(once, twice, okeys)
    chosen, missing = list(with_okeys), total
    for value, held, _ in chosen:
        once, twice, missing = once ^ held | twice & held, twice & ~held, missing - value
    for meld in sorted(shapes(once, 0), reverse=True) if missing else ():
        value, held, _ = meld
        while once & held == held:
            rest, rest_twice = once ^ held | twice & held, twice & ~held
            if value + plain_value(rest, rest_twice) != missing:
                break
            chosen.append(meld)
            once, twice, missing = rest, rest_twice, missing - value
    return total, chosen
