"""Where each unseen tile is likely to be, going by what each opponent threw and let pass."""

from math import exp
from operator import mul
from typing import NamedTuple

from game.bots.counting import number_of, other_colours
from game.bots.master.network import trained_signs
from game.bots.master.signs import OKEY, Signs
from game.engine.board import SeatView
from game.engine.solver.masks import EVERY_FACE, ROW, bits_of

_BALANCING_ROUNDS = 3
_ROUNDING = 1e-9  # keeps a sum of chances from passing 1


class Place(dict[int, float]):
    """How many tiles of each unseen face the stock, or a rack, can be expected to hold."""

    def among(self, faces: int) -> float:
        faces &= EVERY_FACE
        tiles = 0.0
        while faces:
            bit = faces & -faces
            tiles += self.get(bit, 0.0)
            faces ^= bit
        return tiles


class Uses(NamedTuple):
    """Roughly the chances of what a face would make on the next player's rack."""

    in_run: float = 0.0
    in_set: float = 0.0
    longer_meld: float = 0.0
    pair: float = 0.0


class Whereabouts(Signs):
    """Counts as `Unseen` does, but weighs each tile by where it is likely to be."""

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        odds = [[1.0] * len(self.counts)]
        for step in range(len(self.others)):
            weights = trained_signs()[self.kind_of(step)]
            odds.append([exp(sum(map(mul, weights, row))) for row in self.signs(step)])
        places = _balanced(odds, self.sizes, list(self.counts.values()))
        self.stock, *self.racks = (Place(zip(self.counts, one, strict=True)) for one in places)
        self._in_stock = sum(places[0]) + _ROUNDING
        self.okey_chance = self.stock[OKEY] / self._in_stock
        self._uses = {OKEY: Uses()}

    def chance(self, faces: int) -> float:
        return self.stock.among(faces) / self._in_stock

    def share_on_left(self, faces: int) -> float:
        """Of the left neighbour's rack, which is a rough chance of being offered one."""
        return self.racks[-1].among(faces) / self.sizes[-1]

    def uses_to_next(self, bit: int) -> Uses:
        if bit not in self._uses:
            row = ROW << (bit.bit_length() - 1 & ~15)
            c, b, a, twin, x, y, z = (self._with_next(bit << step >> 3 & row) for step in range(7))
            p, q, r = map(self._with_next, bits_of(other_colours(bit)))
            in_run = b * a + a * x * (1 - b) + x * y * (1 - a)
            in_set = p * q + p * r + q * r - 2 * p * q * r
            self._uses[bit] = Uses(in_run, in_set, c * b * a + x * y * z + p * q * r, twin)
        return self._uses[bit]

    def use_to_next(self, bit: int) -> tuple[float, float]:
        uses = self.uses_to_next(bit)
        return uses.in_run + uses.in_set, uses.pair

    def risk_of(self, bit: int) -> float:
        """Of throwing this face, in no unit. A high tile does more towards an opening."""
        in_meld, in_pair = self.use_to_next(bit)
        return in_meld * (0.5 + number_of(bit) / 13) + in_pair / 2

    def _with_next(self, bit: int) -> float:
        """The chance that they hold at least one copy."""
        tiles = self.racks[0].among(bit)
        return tiles - tiles * tiles / 4 if bit & self.twice else tiles


def _balanced(places: list[list[float]], sizes: list[int], copies: list[int]) -> list[list[float]]:
    """Scales the odds in turn so that each place has its tiles, and each face its copies."""
    for _ in range(_BALANCING_ROUNDS):
        factors = [size / (sum(place) or 1) for place, size in zip(places, sizes, strict=True)]
        places = [[odds * by for odds in place] for place, by in zip(places, factors, strict=True)]
        shares = [count / (sum(odds) or 1) for count, *odds in zip(copies, *places, strict=True)]
        places = [list(map(mul, place, shares)) for place in places]
    return places
