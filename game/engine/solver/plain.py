"""The highest total that disjoint melds reach without okeys, searched on bit masks.

Most racks need no search: every tile that is in some meld can be laid. Only a tile that both a
run and a set want, or a second copy that could be laid too, makes a branch, and a branch ends
once even all its usable tiles could not beat the best so far.

Taking the faces `held` off a rack leaves `once ^ held | twice & held` and `twice & ~held`.
"""

from functools import lru_cache

from game.engine.solver.masks import COLUMN, ROW, RUN_LENGTHS, SETS, Shape, weight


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
    ceiling = weight(live) + weight(seconds) if seconds else weight(live)
    if ceiling <= floor:
        return floor
    if not contested:
        return weight(sets) + _overlapping_runs(runs, seconds)
    number = contested.bit_length() - 1 & 15
    colours = live >> number & COLUMN
    doubled = seconds >> number & COLUMN
    # Unless two sets can be made, a set may as well take every tile that no run wants.
    unwanted = 0 if doubled & doubled - 1 else colours & ~(runs >> number)
    for size, held, _ in SETS[0][colours]:
        if not unwanted & ~held:
            held <<= number
            value = size * number
            value += plain_value(
                live ^ held | seconds & held, seconds & ~held, floor - value, columns
            )
            if value == ceiling:
                return value
            if value > floor:
                floor = value
    if ceiling - number * unwanted.bit_count() <= floor:
        return floor
    return max(floor, plain_value(live, seconds, floor, columns ^ 1 << number))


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
    """Empties the cache, so that a benchmark can time each rack from cold."""
    _choosing_a_run.cache_clear()


def plain_shapes(once: int, twice: int, missing: int) -> list[Shape]:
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
        runs = starts | starts << 1 | starts << 2
        if not twice & runs:
            while runs:
                run = runs & ~(runs + (runs & -runs))
                melds.append((weight(run), run, run))
                runs ^= run
            break
        lowest = starts & -starts
        run = once & ~(once + lowest)
        while run >= lowest * 0b111 and not takes(weight(run), run, 0):
            run &= run >> 1 | lowest
        if run < lowest * 0b111:
            once, twice = once ^ lowest, twice & ~lowest
    return melds
