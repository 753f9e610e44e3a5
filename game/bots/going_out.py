"""Looking one draw ahead at going out: which tiles are loose, and what would free them."""

from typing import NamedTuple

from game.bots.counting import Unseen, bit_of, fits_of, number_of, other_colours
from game.engine.board import OpeningKind, SeatView
from game.engine.melds import SHORTEST_MELD, Meld, read_meld, with_lay_off
from game.engine.solver.masks import EVERY_FACE, bits_of, masks_of, weight
from game.engine.solver.outlines import Outline, best_outline
from game.engine.solver.planner import position_of
from game.engine.tiles import Tile, Tiles, without


class Out(NamedTuple):
    """Any one of `faces` would let the loose tiles in `frees` be put down."""

    tiles_freed: int
    points_freed: int
    frees: int
    faces: int
    borrows: int = 0  # a tile that its own meld can spare


class GoingOut:
    """A rack as it would stand if its player, having opened, put down all that a turn allows."""

    def __init__(self, view: SeatView, kind: OpeningKind, unseen: Unseen) -> None:
        position = position_of(view, kind)._replace(must_use=None, used_ends=())
        if view.board.openings[view.seat]:
            # Whoever has to wait to lay off, and opened in this turn, may do so in the next.
            position = position._replace(first_usable=0)
        outline = best_outline(position) or Outline((), position.table, (), view.rack)
        self._okey, self._unseen = view.board.okey, unseen
        self._groups = [placement.tiles for placement in outline.chosen]
        self.loose = outline.kept
        table, self._spare = _laid_out(outline, self._okey)
        self.fits = fits_of(table, self._okey)
        loose, _, _ = masks_of(self.loose, self._okey)
        spare, _, self._spare_okeys = masks_of(self._spare, self._okey)
        outs = _meld_outs(loose, spare & ~loose) if position.may_lay_melds else []
        for bit in bits_of(loose):
            if faces := self.fits.bridges_to(bit) | (bit if position.may_lay_pairs else 0):
                outs.append(Out(1, number_of(bit), bit, faces))
        self._outs = sorted(outs, reverse=True)

    def features(self, discard: Tile | None, playable: int) -> list[float]:
        """How near the rack is to going out after the discard. `playable` fits the table now."""
        unseen, fits = self._unseen, self.fits
        once, twice, okeys = masks_of(self.loose_after(discard), self._okey)
        count = once.bit_count() + twice.bit_count()
        counted = hopeful = 0
        frees_one = frees_two = points = 0.0
        for out in self.outs_after(discard, once):
            if not out.faces & unseen.once:
                continue
            chance = unseen.chance(out.faces & ~counted)
            counted |= out.faces
            hopeful |= out.frees
            frees_one += chance
            frees_two += chance * (out.tiles_freed > 1)
            points += chance * out.points_freed
        fitting = unseen.chance(fits.anywhere | counted)
        finishing = (1.0, fitting, frees_one, frees_two, 0.0)[min(count, 4)]
        near = once & fits.next_to_ends
        numbers = sorted(map(number_of, (*bits_of(once), *bits_of(twice))), reverse=True)
        making = making_points = suiting = 0
        for bit in bits_of(once):
            makes, suits = unseen.prospects(bit)
            making += makes
            making_points += makes * number_of(bit)
            suiting += suits
        return [
            count,
            1 / (1 + count),
            count <= 2,
            sum(numbers),
            sum(numbers[2:]),
            count - hopeful.bit_count(),
            weight(once & ~hopeful),
            twice.bit_count(),
            fitting,
            frees_one,
            frees_two,
            points,
            finishing,
            unseen.chance((fits.anywhere | counted) & ~playable),
            unseen.chance(fits.freeing),
            near.bit_count(),
            near.bit_count() / (count or 1),
            making / (count or 1),
            making_points,
            suiting / (count or 1),
            okeys + self._spare_okeys,
        ]

    def outs_after(self, discard: Tile | None, loose: int) -> list[Out]:
        """`loose` has the faces of `loose_after`."""
        thrown = bit_of(discard, self._okey) if discard else 0
        return [out for out in self._outs if not (out.frees & ~loose or out.borrows & thrown)]

    def loose_after(self, discard: Tile | None) -> Tiles:
        if discard is None or (discard in self._spare and discard not in self.loose):
            return self.loose
        broken = (
            () if discard in self.loose else next((g for g in self._groups if discard in g), ())
        )
        tiles = self.loose + broken
        # A tile that was to be swapped is in no group.
        return without(tiles, [discard]) if discard in tiles else tiles


def _laid_out(outline: Outline, okey: Tile) -> tuple[list[Meld], list[Tile]]:
    """The table after the outline, and the tiles that could be left out without harm to others."""
    table = list(outline.table)
    spare: list[Tile] = []
    for placement in outline.chosen:
        tiles = placement.tiles
        if placement.slot:
            index, end = placement.slot
            for tile in tiles:
                table[index] = with_lay_off(table[index], tile, okey, end) or table[index]
            spare.append(tiles[-1])
        elif meld := read_meld(tiles, okey):
            table.append(meld)
            if len(tiles) > SHORTEST_MELD:
                spare += tiles if meld.kind == "set" else (tiles[0], tiles[-1])
    return table, spare


def _meld_outs(loose: int, spare: int) -> list[Out]:
    """The melds that lack one tile, of two loose tiles or of one and a spare one."""
    outs = []
    tiles = loose | spare
    for low in bits_of(tiles):
        colours = other_colours(low)
        for high in bits_of(tiles & (low << 1 | low << 2 | colours & -low)):
            if frees := (low | high) & loose:
                if high & colours:
                    faces = colours ^ high
                else:
                    faces = (low >> 1 | high << 1 if high == low << 1 else low << 1) & EVERY_FACE
                borrows = (low | high) & spare
                outs.append(Out(frees.bit_count(), weight(frees), frees, faces, borrows))
    return outs
