"""Counting tiles: what one seat has not seen, and so what may come or lie with the others."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.engine.board import SeatView, next_seat
from game.engine.melds import Meld, lay_offs, swaps
from game.engine.solver.masks import BIT, COLUMN, EVERY_FACE, bits_of, masks_of
from game.engine.tiles import FAKE, Tile

# How likely a player is to hold a neighbour of a tile they threw, beside any other tile.
_SHUNNED = 0.45


def bit_of(tile: Tile, okey: Tile) -> int:
    """The tile's face as a mask, which for an okey is empty."""
    return 0 if tile == okey else BIT[okey if tile == FAKE else tile]


def number_of(bit: int) -> int:
    return bit.bit_length() - 1 & 15


def other_colours(bit: int) -> int:
    return COLUMN << number_of(bit) ^ bit


class Fits(NamedTuple):
    """The faces that can be played on some melds."""

    above: int = 0  # a run's high end
    below: int = 0
    anywhere: int = 0
    freeing: int = 0  # an okey, by a swap

    @property
    def next_to_ends(self) -> int:
        """The faces that would fit a run after one more lay-off."""
        return self.above << 1 | self.below >> 1

    def bridges_to(self, faces: int) -> int:
        """The faces whose lay-off would let one of these follow."""
        return faces >> 1 & self.above | faces << 1 & self.below


def fits_of(melds: Iterable[Meld], okey: Tile) -> Fits:
    above = below = anywhere = freeing = 0
    for meld in melds:
        fits = _fits(meld, okey)
        above |= fits.above
        below |= fits.below
        anywhere |= fits.anywhere
        freeing |= fits.freeing
    return Fits(above, below, anywhere, freeing)


@lru_cache(maxsize=256)
def _fits(meld: Meld, okey: Tile) -> Fits:
    ends = {"high": 0, "low": 0}
    for tile, end in lay_offs(meld, okey).items():
        ends[end] |= bit_of(tile, okey)
    freeing = sum(bit_of(tile, okey) for tile in swaps(meld, okey))
    anywhere = ends["high"] | ends["low"] | freeing
    return Fits(ends["high"] if meld.kind == "run" else 0, ends["low"], anywhere, freeing)


class Unseen:
    """The tiles in the stock and on the other racks, as far as a seat can count them."""

    def __init__(self, view: SeatView) -> None:
        seat, rack, board = view
        seen = [board.indicator, *rack]
        for tiles in (*board.pockets, *(meld.tiles for meld in board.melds)):
            seen += tiles
        once, twice, okeys = masks_of(seen, board.okey)
        self.once, self.twice = EVERY_FACE & ~twice, EVERY_FACE & ~once
        self.okeys = 2 - okeys
        self.total = self.once.bit_count() + self.twice.bit_count() + self.okeys
        following = next_seat(seat)
        self._share_of_next = board.rack_sizes[following] / self.total
        self._shunned = 0
        for sighting in board.history:
            is_his = sighting.seat == following and sighting.do == "discard"
            if is_his and (bit := bit_of(sighting.tiles[0], board.okey)):
                self._shunned |= COLUMN << number_of(bit) | bit * 0b11111 >> 2
        self._prospects: dict[int, tuple[int, int]] = {}

    def copies(self, faces: int) -> int:
        return (faces & self.once).bit_count() + (faces & self.twice).bit_count()

    def chance(self, faces: int) -> float:
        """That the next tile drawn has one of these faces."""
        return ((faces & self.once).bit_count() + (faces & self.twice).bit_count()) / self.total

    def prospects(self, bit: int) -> tuple[int, int]:
        """In how many ways unseen tiles make a meld with this face, and one that it would fit."""
        if bit not in self._prospects:
            row = EVERY_FACE & 0xFFFF << (bit.bit_length() - 1 & ~15)
            c, b, a, _, x, y, z = (self.copies(bit << step >> 3 & row) for step in range(7))
            p, q, r = map(self.copies, bits_of(other_colours(bit)))
            making = b * a + a * x + x * y + p * q + p * r + q * r
            self._prospects[bit] = making, c * b * a + x * y * z + p * q * r
        return self._prospects[bit]

    def use_to_next(self, bit: int) -> tuple[float, float]:
        """Roughly the chances that the next player can make a meld, and a pair, with this face."""
        b, a, twin, x, y = (self._with_next(bit << step >> 2) for step in range(5))
        p, q, r = map(self._with_next, bits_of(other_colours(bit)))
        return b * a + a * x + x * y + p * q + p * r + q * r, twin

    def _with_next(self, bit: int) -> float:
        return self.copies(bit) * self._share_of_next * (_SHUNNED if bit & self._shunned else 1)
