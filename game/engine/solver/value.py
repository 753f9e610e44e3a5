"""The highest total that disjoint melds reach: the okeys are placed first, then the rest."""

from typing import TypeAlias

from game.engine.solver.masks import COLUMN, EVERY_FACE, ROW, Shape, shapes, weight
from game.engine.solver.plain import plain_shapes, plain_value

# A value, the melds with okeys that reach it, and a face that an okey plays among the other tiles.
Best: TypeAlias = tuple[int, tuple[Shape, ...], int]


def best_value(once: int, twice: int, okeys: int) -> Best:
    if okeys == 1:
        return _with_one_okey(once, twice)
    plain = plain_value(once, twice)
    if not okeys:
        return plain, (), 0
    return _with_one_meld(once, twice, shapes(once, 2), plain, _with_two_melds(once, twice, plain))


def _with_one_okey(once: int, twice: int) -> Best:
    """Tries the okey as each face that makes a meld with two tiles, the most promising first."""
    starts = once & once >> 1 & once >> 2
    both, either = once & once >> 32, once | once >> 32
    sets = once & ((both & either >> 16 | either & both >> 16) & ROW) * COLUMN
    live = starts | starts << 1 | starts << 2 | sets
    in_sets = ((both | both >> 16 | either & either >> 16) & ROW) * COLUMN
    in_runs = (once >> 1 & (once >> 2 | once << 1) | once << 1 & once << 2) & EVERY_FACE
    # The okey adds no more than itself and the idle tiles beside it to the first copies in melds
    # and the second copies of those.
    ceiling, idle = weight(live) + weight(twice & live), once & ~live
    hopes = []
    faces = (in_runs | in_sets) & ~twice
    while faces:
        face = faces & -faces
        faces ^= face
        number = face.bit_length() - 1 & 15
        beside = idle & (face * 0b11011 >> 2) if face & in_runs else 0
        most = weight(beside) if beside else 0
        if face & in_sets:
            most = max(most, number * (idle & ~face & COLUMN << number).bit_count())
        hopes.append((ceiling + number + most, face))
    hopes.sort(reverse=True)
    best = stand_in = 0
    for hope, face in hopes:
        if hope <= best:
            break
        value = plain_value(once | face, twice | once & face, best)
        if value > best:
            best, stand_in = value, face
    # The masks cannot count a third copy, so its melds are tried one by one.
    if thirds := twice and _in_three_melds(once, twice, sets, in_runs):
        melds = [meld for meld in shapes(once, 1) if (meld[1] ^ meld[2]) & thirds]
        return _with_one_meld(once, twice, melds, best, (best, (), stand_in))
    return best, (), stand_in


def _in_three_melds(once: int, twice: int, sets: int, in_runs: int) -> int:
    """The faces held twice that three melds might want at once."""
    ends, begins = once << 1 & once << 2, once >> 1 & once >> 2
    below, above = twice << 1, twice >> 1
    two_runs = ends & (begins | below) | begins & above | below & above
    three_runs = two_runs & (below & once >> 1 | above & once << 1)
    two_sets = twice >> 16 | twice >> 32 | twice >> 48 | twice << 16 | twice << 32 | twice << 48
    three_sets = (twice & twice >> 16 & twice >> 32 & twice >> 48) * COLUMN
    return twice & (three_runs | two_runs & sets | two_sets & sets & in_runs | three_sets)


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
    melds = plain_shapes(once, twice, missing)
    for index, (value, held, span) in enumerate(melds):
        if held & stand_in:
            melds[index] = value, held ^ stand_in, span
            break
    return total, [*with_okeys, *melds]
