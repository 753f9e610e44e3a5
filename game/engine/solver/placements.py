"""Every way to put tiles of a rack on the table, for a player who has opened."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.engine.actions import Action
from game.engine.board import replaced
from game.engine.melds import (
    End,
    Meld,
    lay_offs,
    open_ends,
    swaps,
    wild_in_pairs,
    with_lay_off,
    with_swap,
)
from game.engine.rules import BOOK, LAY_OFFS_AN_END, Rules
from game.engine.solver.masks import masks_of, shapes, tiles_of
from game.engine.tiles import HIGHEST, Tile, Tiles, okey_for, tile_with_face, without


class Position(NamedTuple):
    rack: Tiles
    indicator: Tile
    table: tuple[Meld, ...]
    may_lay_melds: bool
    may_lay_pairs: bool
    must_use: Tile | None = None
    first_usable: int = 0  # the melds before this one are to be left alone
    to_open: int = 0  # what the new melds, or the pairs if it may lay no melds, have to reach
    rules: Rules = BOOK
    used_ends: tuple[tuple[int, End], ...] = ()  # a slot for each lay-off that a limit has counted

    @property
    def okey(self) -> Tile:
        return okey_for(self.indicator)

    def placing(self, tiles: Tiles, table: tuple[Meld, ...]) -> "Position":
        must_use = None if self.must_use in tiles else self.must_use
        return self._replace(rack=without(self.rack, tiles), table=table, must_use=must_use)


class Placement(NamedTuple):
    """A new meld, a new pair, or tiles laid off one after another at one end of a meld."""

    do: Literal["lay", "lay_pairs", "lay_off"]
    tiles: Tiles
    size: int = 0  # towards an opening: a meld's value, or one for a pair
    slot: tuple[int, End] | None = None  # the meld and its end, which take one placement only


def placements(position: Position) -> list[Placement]:
    found = new_melds(position.rack, position.okey) if position.may_lay_melds else []
    if position.may_lay_pairs:
        # Pairs add nothing to an opening by melds.
        size = not position.may_lay_melds
        found += new_pairs(position.rack, position.indicator, size, position.rules)
    return found + list(_lay_offs(position))


def new_melds(rack: Tiles, okey: Tile) -> list[Placement]:
    """The dearest first."""
    once, _, okeys = masks_of(rack, okey)
    melds = [meld for used in range(okeys + 1) for meld in shapes(once, used)]
    return [Placement("lay", tiles_of(meld, okey), meld[0]) for meld in sorted(melds, reverse=True)]


def new_pairs(rack: Tiles, indicator: Tile, size: int = 1, rules: Rules = BOOK) -> list[Placement]:
    """Identical tiles first, then each wild tile with the others, the dearest first."""
    okey = okey_for(indicator)
    kinds = sorted(dict.fromkeys(rack), key=lambda tile: -int(tile[1:] or okey[1:]))
    pairs = [(tile, tile) for tile in kinds if rack.count(tile) > 1]
    for wild in wild_in_pairs(indicator, rules):
        if wild in rack:
            pairs += [(tile, wild) for tile in kinds if tile not in (wild, okey)]
    return [Placement("lay_pairs", pair, size) for pair in pairs]


def _lay_offs(position: Position) -> Iterator[Placement]:
    rack, okey = position.rack, position.okey
    # Three tiles in a row can be laid as a run of their own.
    longest = 2 if position.may_lay_melds else HIGHEST
    limit = LAY_OFFS_AN_END if position.rules.lay_off_limit else HIGHEST
    for index, meld in enumerate(position.table):
        fitting = [tile for tile in lay_offs(meld, okey) if tile in rack]
        if not fitting or index < position.first_usable:
            continue
        if meld.kind == "set":
            yield from (Placement("lay_off", (tile,), slot=(index, "high")) for tile in fitting)
        for end, first in open_ends(meld).items():
            numbers = range(first, HIGHEST + 1) if end == "high" else range(first, 0, -1)
            chains: list[Tiles] = [()]
            for number in numbers[: min(longest, limit - position.used_ends.count((index, end)))]:
                chains = [
                    (*chain, tile)
                    for chain in chains
                    for tile in (tile_with_face(meld.colour, number, okey), okey)
                    if chain.count(tile) < rack.count(tile)
                ]
                yield from (Placement("lay_off", chain, slot=(index, end)) for chain in chains)


def after_swaps(
    position: Position, start: int = 0
) -> Iterator[tuple[tuple[Action, ...], Position]]:
    """Each choice of okeys to free, none included, with the position that it leads to.

    A swap needs nothing but the lay-off that fills its set, so all swaps can come first.
    """
    yield (), position
    okey = position.okey
    for index in range(max(start, position.first_usable), len(position.table)):
        if okey not in position.table[index].tiles:
            continue
        for filling, filled in _ready_to_swap(position, index):
            meld = filled.table[index]
            for tile in swaps(meld, okey):
                if tile in filled.rack and (swapped := with_swap(meld, tile, okey)):
                    freed = filled.placing((tile,), replaced(filled.table, index, swapped))
                    freed = freed._replace(rack=(*freed.rack, okey))
                    for later, reached in after_swaps(freed, index):
                        yield (*filling, Action("swap", tile, index), *later), reached


def _ready_to_swap(position: Position, index: int) -> Iterator[tuple[tuple[Action, ...], Position]]:
    yield (), position
    meld, okey = position.table[index], position.okey
    for tile in lay_offs(meld, okey) if meld.kind == "set" else ():
        if tile != okey and tile in position.rack and (full := with_lay_off(meld, tile, okey)):
            table = replaced(position.table, index, full)
            yield (Action("lay_off", tile, index),), position.placing((tile,), table)
