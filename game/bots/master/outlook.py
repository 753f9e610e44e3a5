"""A position at the end of a turn, as the numbers that the master's network weighs.

They are the expert's and more. Any change calls for new weights: see `benchmarks/master`.
"""

from game.bots.counting import bit_of, number_of, other_colours
from game.bots.features import Standing
from game.bots.master import racing, shedding
from game.bots.master.table import table_features
from game.bots.master.whereabouts import Whereabouts
from game.engine.board import SEATS, SeatView
from game.engine.solver.masks import bits_of, masks_of, weight
from game.engine.tiles import Tile

_NO_SAFE_TILE = 2.0  # more than any tile's risk


class Outlook(Standing):
    counting = Whereabouts
    unseen: Whereabouts

    def __init__(self, view: SeatView, unseen: Whereabouts) -> None:
        super().__init__(view, unseen)
        self._table_in_detail = table_features(view.board, unseen, self._fits)

    def likely_discards(self) -> list[Tile]:
        """With no turn to come, an unopened rack's melds are worth less than a safe discard."""
        if self.odds and self.view.board.stock < len(SEATS) and (safe := self._safe_discards()):
            return safe
        return super().likely_discards()

    def features(self, discard: Tile | None) -> list[float]:
        board, odds, unseen, playable = self.view.board, self.odds, self.unseen, self._fits.anywhere
        bit = bit_of(discard, board.okey) if discard else 0
        once, twice, _ = masks_of(self.view.rack, board.okey)
        once, twice = once ^ bit | twice & bit, twice & ~bit
        loose = shedding.Loose(self._going_out, discard, board.okey, unseen, playable)
        spare = (odds.loose & once if odds else loose.faces) & ~playable
        draws = (board.stock + (0 if discard else len(SEATS) - 1)) // len(SEATS)
        race = odds and racing.Race(odds, unseen, bit, playable)
        return [
            *super().features(discard),
            *self._table_in_detail,
            *self._thrown(bit),
            *self._kept(once, twice, spare),
            *loose.together(),
            *(race.chances(draws) if race else [0.0] * racing.CHANCES),
            *loose.dearest(),
            *(race.costs(spare) if race else [0.0] * racing.COSTS),
        ]

    def _thrown(self, bit: int) -> list[float]:
        """What the next player may make of this face."""
        unseen, number = self.unseen, number_of(bit) if bit else 0
        uses, clues = unseen.uses_to_next(bit), unseen.clues[0]
        return [
            number,
            *uses,
            (uses.in_run + uses.in_set) * number,
            uses.longer_meld * number,
            unseen.copies(bit),
            unseen.copies(other_colours(bit)) if bit else 0,
            bool(bit & self._fits.next_to_ends),
            *clues.thrown.has(bit),
            *clues.passed.has(bit),
        ]

    def _kept(self, once: int, twice: int, spare: int) -> list[float]:
        """The rack that is left, and how safely its spare tiles could be thrown later."""
        playable = once & self._fits.anywhere
        risks = [*sorted(map(self.unseen.risk_of, bits_of(spare))), _NO_SAFE_TILE, _NO_SAFE_TILE]
        return [
            weight(once) + weight(twice),
            twice.bit_count(),
            playable.bit_count(),
            weight(playable),
            min(spare.bit_count(), 5),
            *risks[:2],
            max(map(number_of, bits_of(spare)), default=0),
        ]
