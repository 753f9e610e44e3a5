"""A rack's best melds, as tiles."""

from typing import NamedTuple

from game.engine.solver.masks import Shape, masks_of, tiles_of
from game.engine.solver.value import best_shapes, best_value
from game.engine.tiles import Tile, Tiles, okey_for


class Arrangement(NamedTuple):
    value: int
    melds: tuple[Tiles, ...]


def meld_value(rack: Tiles, okey: Tile) -> int:
    """The highest total that disjoint melds of the rack reach."""
    return best_value(*masks_of(rack, okey))[0]


def best_melds(rack: Tiles, indicator: Tile) -> Arrangement:
    """Melds that reach the highest total, the dearest first, as `lay` reads them."""
    okey = okey_for(indicator)
    value, melds = best_shapes(*masks_of(rack, okey))
    melds = sorted(_joined(melds) if okey in rack else melds, reverse=True)
    return Arrangement(value, tuple([tiles_of(meld, okey) for meld in melds]))


def _joined(melds: list[Shape]) -> list[Shape]:
    """Makes one run of two that meet end to end, as a player would."""
    joined: list[Shape] = []
    for value, held, span in sorted(melds, key=lambda meld: meld[2]):
        is_run = span & span >> 1
        for index, (low_value, low_held, low) in enumerate(joined):
            if is_run and low & low >> 1 and 1 << low.bit_length() == span & -span:
                joined[index] = (low_value + value, low_held | held, low | span)
                break
        else:
            joined.append((value, held, span))
    return joined
