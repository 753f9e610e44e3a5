"""Choosing placements that share no tile and no slot, so that the cheapest tiles stay behind."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from game.engine.solver.placements import Placement, Position, placements
from game.engine.tiles import Tile

# What is still free is one integer, with three bits for each tile and slot: a count of up to two,
# under a guard bit that a subtraction clears if it takes more than there is.
_WIDTH = 3
_GUARD = 0b100
_LONG_SEARCH = 1000  # states, after which a bound pays that takes a search of its own


class Packed(NamedTuple):
    waste: int
    chosen: tuple[Placement, ...]


class Packing:
    """A branch-and-bound search: the dearest free tile joins a placement or stays behind."""

    def __init__(self, position: Position) -> None:
        options = placements(position)
        okey, self._to_open = position.okey, position.to_open
        usable = dict.fromkeys(tile for option in options for tile in option.tiles)
        self._stuck = [tile for tile in position.rack if tile not in usable]
        self._tiles = sorted(usable, key=lambda t: 0 if t == okey else -int(t[1:] or okey[1:]))
        slots = dict.fromkeys(option.slot for option in options if option.slot)
        items: list[Hashable] = [*self._tiles, *slots]
        unit = {item: 1 << _WIDTH * index for index, item in enumerate(items)}
        self._guards = _GUARD * sum(unit.values())
        self._free = sum(unit.get(item, 0) for item in (*position.rack, *slots))
        self._by_first_tile: list[list[tuple[int, Placement]]] = [[] for _ in self._tiles]
        self._openers: list[tuple[int, Placement]] | None = [] if position.must_use else None
        for option in options:
            needs = sum([unit[tile] for tile in option.tiles]) + unit.get(option.slot, 0)
            self._by_first_tile[_first_field(needs)].append((needs, option))
            if self._openers is not None and position.must_use in option.tiles:
                self._openers.append((needs, option))
        # A slot that no later tile can use must not tell two states apart.
        self._relevant = [0] * len(self._tiles)
        relevant = self._tile_fields = (1 << _WIDTH * len(self._tiles)) - 1
        for index in reversed(range(len(self._tiles))):
            for needs, _ in self._by_first_tile[index]:
                relevant |= needs
            self._relevant[index] = relevant

    def least_waste(
        self, cost: Callable[[Tile], int], ceiling: int, aside: int = 0
    ) -> Packed | None:
        """The choice that leaves the least cost behind, if that is above 0 and below `ceiling`.

        Something has to stay behind, for the discard. `aside` is the cost of tiles that do so
        without being in the position.
        """
        stuck = aside + sum(map(cost, self._stuck))
        if stuck >= ceiling:
            return None
        costs = [cost(tile) for tile in self._tiles]
        guards, by_first_tile, relevant = self._guards, self._by_first_tile, self._relevant
        tile_fields = self._tile_fields
        reached: dict[int, tuple[int, int]] = {}
        sizes = _Totals(self, [0] * len(costs), counts_sizes=True)
        wastes = _Totals(self, costs, counts_sizes=False)
        best = None

        def visit(free: int, waste: int, missing: int, chosen: tuple[Placement, ...]) -> None:
            nonlocal best, ceiling
            while waste < ceiling:
                tiles = free & tile_fields
                if missing > 0 and not sizes[tiles] >> missing:
                    return
                if not tiles:
                    if waste:
                        best, ceiling = Packed(waste, chosen), waste
                    return
                index = ((free & -free).bit_length() - 1) // _WIDTH
                # Having kept nothing yet is another state, since it still owes a discard.
                state = free & relevant[index] if waste else ~(free & relevant[index])
                before = reached.get(state)
                if before and before[0] <= waste and (before[1] <= missing or before[1] <= 0):
                    return
                reached[state] = waste, missing
                if len(reached) > _LONG_SEARCH and _least(wastes[tiles] << waste & ~1) >= ceiling:
                    return
                guarded = free | guards
                for needs, option in by_first_tile[index]:
                    if guarded - needs & guards == guards:
                        visit(free - needs, waste, missing - option.size, (*chosen, option))
                free -= 1 << _WIDTH * index
                waste += costs[index]

        if self._openers is None:
            visit(self._free, stuck, self._to_open, ())
        for needs, option in self._openers or ():
            visit(self._free - needs, stuck, self._to_open - option.size, (option,))
        return best


class _Totals(dict[int, int]):
    """By the free tiles: a bit for each total that they could come to if no slot ever filled.

    Slots tell most of a long search's states apart, so this bounds it at a fraction of its cost.
    """

    def __init__(self, packing: Packing, left_behind: list[int], counts_sizes: bool) -> None:
        self[0] = 1
        self._packing, self._left_behind, self._counts_sizes = packing, left_behind, counts_sizes

    def __missing__(self, tiles: int) -> int:
        index, guards = _first_field(tiles), self._packing._guards
        totals = self[tiles - (1 << _WIDTH * index)] << self._left_behind[index]
        for needs, option in self._packing._by_first_tile[index]:
            needs &= self._packing._tile_fields
            if (tiles | guards) - needs & guards == guards:
                totals |= self[tiles - needs] << option.size * self._counts_sizes
        self[tiles] = totals
        return totals


def _least(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _first_field(fields: int) -> int:
    return _least(fields) // _WIDTH
