"""Faces as bits: a row of 16 for each colour, in which bit n is the number n.

A shift by one steps along a run, and a shift by a row steps through a set. The spare bits
between the rows keep runs from wrapping.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TypeAlias

from game.engine.tiles import COLOURS, FACES, FAKE, HIGHEST, Tile, Tiles

ROW = (1 << HIGHEST + 1) - 2
COLUMN = sum(1 << 16 * row for row in range(len(COLOURS)))
EVERY_FACE = ROW * COLUMN
BIT = {tile: 1 << 16 * COLOURS.index(tile[0]) + int(tile[1:]) for tile in FACES}

# A meld's value, the faces that ordinary tiles supply, and those with the okeys' faces added.
Shape: TypeAlias = tuple[int, int, int]

_TILE = {bit: tile for tile, bit in BIT.items()}
_ONES, _TWOS, _FOURS, _EIGHTS = (
    sum(COLUMN << number for number in range(HIGHEST + 1) if number & digit)
    for digit in (1, 2, 4, 8)
)
# A longer run is worth the same as the shorter runs that it splits into.
RUN_LENGTHS = (3, 4, 5)


def masks_of(tiles: Iterable[Tile], okey: Tile) -> tuple[int, int, int]:
    """The faces held at least once, those held twice, and the number of okeys."""
    once = twice = okeys = 0
    for tile in tiles:
        if tile == okey:
            okeys += 1
        else:
            bit = BIT[okey if tile == FAKE else tile]
            twice |= once & bit
            once |= bit
    return once, twice, okeys


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def tile_of(bit: int, okey: Tile) -> Tile:
    """The ordinary tile with this face."""
    tile = _TILE[bit]
    return FAKE if tile == okey else tile


def tiles_of(shape: Shape, okey: Tile) -> Tiles:
    _, held, span = shape
    tiles = []
    while span:
        bit = span & -span
        span ^= bit
        tile = _TILE[bit]
        tiles.append(okey if not bit & held else FAKE if tile == okey else tile)
    return tuple(tiles)


def weight(mask: int) -> int:
    """The sum of the faces' numbers."""
    return (
        (mask & _ONES).bit_count()
        + 2 * (mask & _TWOS).bit_count()
        + 4 * (mask & _FOURS).bit_count()
        + 8 * (mask & _EIGHTS).bit_count()
    )


def _run_patterns(okeys: int) -> list[tuple[int, tuple[int, ...], int, int, int]]:
    """Each run's length, its ordinary tiles' places, both as masks, and where it may start."""
    return [
        (
            length,
            places,
            sum(1 << place for place in places),
            (1 << length) - 1,
            (ROW >> length - 1 & ROW) * COLUMN,
        )
        for length in RUN_LENGTHS
        for places in combinations(range(length), length - okeys)
        # One tile with both okeys is worth most at the bottom of its run.
        if len(places) > 1 or places == (0,)
    ]


def _set_patterns(okeys: int) -> dict[int, list[Shape]]:
    """For the colours held of one number, the sets that they make, with sizes for values."""
    colours = list(bits_of(COLUMN))
    sets = [
        (size, sum(held), sum([*held, *(c for c in colours if c not in held)][:size]))
        for size in (4, 3)
        for held in combinations(colours, size - okeys)
    ]
    columns = (sum(held) for size in range(5) for held in combinations(colours, size))
    return {column: [s for s in sets if s[1] & column == s[1]] for column in columns}


_RUNS = [_run_patterns(okeys) for okeys in range(3)]
SETS = [_set_patterns(okeys) for okeys in range(3)]


def shapes(once: int, okeys: int) -> list[Shape]:
    """Every meld that these faces make with exactly this many okeys."""
    found = []
    for length, places, held, span, starts in _RUNS[okeys]:
        for place in places:
            starts &= once >> place
        while starts:
            start = starts.bit_length() - 1
            starts ^= 1 << start
            value = length * (2 * (start & 15) + length - 1) // 2
            found.append((value, held << start, span << start))
    sets = SETS[okeys]
    for number in range(1, HIGHEST + 1):
        for size, held, span in sets[once >> number & COLUMN]:
            # One tile with both okeys reads as a set only where it cannot start a run.
            if size - okeys > 1 or number > HIGHEST - 2:
                found.append((size * number, held << number, span << number))
    return found
