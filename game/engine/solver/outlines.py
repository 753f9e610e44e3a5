"""The best use of a position by a player who has opened: which swaps, then which placements."""

from functools import lru_cache
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.melds import Meld
from game.engine.scoring import rack_value
from game.engine.solver.packing import Packing
from game.engine.solver.placements import Placement, Position, after_swaps
from game.engine.tiles import Tile, Tiles, without

# Under these costs only one tile can stay below the ceiling, and an okey is the better one.
_LAST_OKEY, _LAST_TILE, _ONE_TILE_CEILING = 2, 3, 4
_NO_CEILING = 10_000

_Packings = list[tuple[tuple[Action, ...], Position, Packing]]


class Outline(NamedTuple):
    swaps: tuple[Action, ...]
    table: tuple[Meld, ...]  # after the swaps
    chosen: tuple[Placement, ...]
    kept: Tiles


# A bot asks about one position several times in a row.
@lru_cache(maxsize=16)
def best_outline(position: Position) -> Outline | None:
    """A finish, or else what keeps the cheapest tiles. None if the taken tile cannot be used."""
    packings = _packings(position)
    okey = position.okey
    costs = {tile: rack_value((tile,), okey) for tile in (*position.rack, okey)}
    return _finishing(packings) or _cheapest(packings, costs, _NO_CEILING)


def finishing_outline(position: Position) -> Outline | None:
    return _finishing(_packings(position))


def _packings(position: Position) -> _Packings:
    return [(swaps, reached, Packing(reached)) for swaps, reached in after_swaps(position)]


def _finishing(packings: _Packings) -> Outline | None:
    position = packings[0][1]
    costs = dict.fromkeys(position.rack, _LAST_TILE) | {position.okey: _LAST_OKEY}
    return _cheapest(packings, costs, _ONE_TILE_CEILING)


def _cheapest(packings: _Packings, costs: dict[Tile, int], ceiling: int) -> Outline | None:
    best = None
    # Those with more okeys come last, and are the likeliest to lower the ceiling for the rest.
    for swaps, position, packing in reversed(packings):
        if packed := packing.least_waste(costs.__getitem__, ceiling):
            ceiling, chosen = packed
            kept = without(position.rack, (tile for p in chosen for tile in p.tiles))
            best = Outline(swaps, position.table, chosen, kept)
    return best
