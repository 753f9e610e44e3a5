"""Looking one draw ahead at opening, by melds and by pairs."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from game.bots.counting import Unseen, bit_of, other_colours
from game.engine.board import SeatView, needed_to_open
from game.engine.melds import wild_in_pairs
from game.engine.solver.masks import masks_of, shapes, weight
from game.engine.solver.plain import plain_value
from game.engine.solver.value import best_shapes
from game.engine.tiles import Tile

FEATURE_COUNT = 19

# A meld that lacks a tile: the rack's value with it, its own, the faces held, those that fill it.
_Out: TypeAlias = tuple[int, int, int, int]


class Gain(NamedTuple):
    """Any one of `faces` would make a meld with `held`."""

    points: int
    held: int
    faces: int


class OpeningOdds:
    """What each unseen tile would add to the rack of a player who has not opened.

    For speed, an okey is taken to stay the tile that it stands for in the best melds.
    """

    def __init__(self, view: SeatView, unseen: Unseen) -> None:
        seat, rack, board = view
        self._view, self._unseen = view, unseen
        self._points_needed = needed_to_open(board, seat, "melds")
        self._pairs_needed = needed_to_open(board, seat, "pairs")
        self._rack = once, twice, _ = masks_of(rack, board.okey)
        *twins, okey = wild_in_pairs(board.indicator, board.rules)
        self._twin = sum(bit_of(tile, okey) for tile in twins)
        self._value, melds = best_shapes(*self._rack)
        self._melded = sum(span.bit_count() for _, _, span in melds)
        loose, loose_twice = once, twice
        for _, held, span in melds:
            loose, loose_twice = loose ^ held | loose_twice & held, loose_twice & ~held
            once, twice = once | span ^ held, twice | once & (span ^ held)
        self.loose = loose
        self._once, self._twice = once, twice
        self._plain = plain_value(once, twice)
        self._outs = []
        for value, held, span in shapes(once, 1):
            faces = span ^ held
            if not span & span >> 1:
                faces = (other_colours(faces) | faces) & ~held
            if faces & unseen.once:
                total = value + plain_value(once ^ held | twice & held, twice & ~held)
                if total > self._plain:
                    self._outs.append((total, value, held, faces))
        self._outs.sort(reverse=True)
        self._left: dict[int, tuple[int, list[_Out]]] = {}
        self._in_some_meld = 0
        for _, held, _ in shapes(once, 0):
            self._in_some_meld |= held

    @property
    def pairs_missing(self) -> int:
        return self.pairs_without(0)[0]

    def features(self, discard: Tile | None, playable: int) -> list[float]:
        bit = bit_of(discard, self._view.board.okey) if discard else 0
        # Each turn to come offers a tile from the stock and one from the left.
        offers = self._view.board.stock / 2
        return self._by_melds(bit, offers) + self._by_pairs(bit, offers, playable)

    def chance_of_reaching(self, discard: Tile | None, sizes: Mapping[str, int]) -> float:
        """That the rack holds an opening of this size, of either kind, with one more tile."""
        bit = bit_of(discard, self._view.board.okey) if discard else 0
        pairs_missing, singles = self.pairs_without(bit)
        pairs_missing += max(sizes["pairs"] - self._pairs_needed, 0)
        missing, gains = self.melds_without(bit)
        missing += max(sizes["melds"] - self._points_needed, 0)
        if min(missing, pairs_missing) <= 0:
            return 1.0
        enough = singles if pairs_missing == 1 else 0
        for added, _, faces in gains:
            enough |= faces * (added >= missing)
        return self._unseen.chance(enough)

    def melds_without(self, bit: int) -> tuple[int, list[Gain]]:
        """Once this face is thrown: the points missing, and what could add some, the most first."""
        plain, outs = self._without(bit)
        missing = self._points_needed - (self._value - self._plain + plain)
        return missing, [Gain(max(total - plain, 0), held, faces) for total, _, held, faces in outs]

    def pairs_without(self, bit: int) -> tuple[int, int]:
        """Once this face is thrown: the pairs missing, and the faces that lack their twin."""
        once, twice, _ = self._rack
        pairs, singles = self._pairs(once ^ bit | twice & bit, twice & ~bit)
        return self._pairs_needed - pairs, singles

    def _without(self, bit: int) -> tuple[int, list[_Out]]:
        """The rack's plain value and its outs, once this face is thrown."""
        if bit in self._left:
            return self._left[bit]
        once, twice = self._once ^ bit | self._twice & bit, self._twice & ~bit
        plain, outs = self._plain, [out for out in self._outs if not out[2] & ~once]
        if bit & self._in_some_meld:
            plain = plain_value(once, twice)
            outs = [
                (value + plain_value(once ^ held | twice & held, twice & ~held), value, held, faces)
                for _, value, held, faces in outs
            ]
            outs.sort(reverse=True)
        self._left[bit] = plain, outs
        return plain, outs

    def _by_melds(self, bit: int, offers: float) -> list[float]:
        missing, gains = self.melds_without(bit)
        counted = 0
        enough = halfway = progress = gain = 0.0
        for added, _, faces in gains:
            chance = self._unseen.chance(faces & ~counted)
            counted |= faces
            gain += chance * added
            enough += chance * (added >= missing)
            halfway += chance * (2 * added >= missing)
            progress += chance * min(added / max(missing, 1), 1)
        if missing <= 0:
            enough = halfway = progress = 1.0
        unmelded = len(self._view.rack) - self._melded - bool(bit & self.loose)
        return [
            1,
            max(missing, 0),
            min(max(-missing, 0), 40),
            missing <= 0,
            gain,
            (missing > 0) * enough,
            (missing > 0) * halfway,
            (missing > 0) * progress,
            1 - (1 - enough) ** offers,
            min(gain * offers / max(missing, 1), 3),
            1 / (1 + unmelded),
        ]

    def _by_pairs(self, bit: int, offers: float, playable: int) -> list[float]:
        missing, singles = self.pairs_without(bit)
        chance = self._unseen.chance(singles)
        none, one = (1 - chance) ** offers, offers * chance * (1 - chance) ** max(offers - 1, 0)
        reaching = 1.0 if missing <= 0 else 1 - none if missing == 1 else 1 - none - one
        reaching = max(reaching, 0) * (missing <= 2)
        return [
            min(max(missing, -2), 4),
            missing <= 0,
            missing == 1,
            chance,
            reaching,
            reaching * (singles & ~playable).bit_count(),
            reaching * weight(singles & ~playable),
            self._points_needed,
        ]

    def _pairs(self, once: int, twice: int) -> tuple[int, int]:
        """The number of pairs, and the faces that lack their twin."""
        twin = once & self._twin
        return twice.bit_count() + self._rack[2] + bool(twin), once & ~twice & ~twin
