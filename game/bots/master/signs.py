"""For each opponent and unseen face, what speaks for and against their holding it.

A change to these calls for new weights: see `benchmarks/master`.
"""

from game.bots.counting import Unseen, bit_of, fits_of, number_of
from game.bots.master.clues import clues_about
from game.engine.board import SEATS, SeatView
from game.engine.solver.masks import bits_of

OKEY = 0  # as `bit_of` has it
KINDS = ("unopened", "melds", "pairs")  # of opponent, each with weights of its own


class Signs(Unseen):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        seat, _, board = view
        self._board = board
        self.others = [(seat + step) % len(SEATS) for step in SEATS[1:]]
        self.clues = [clues_about(board, other) for other in self.others]
        self.counts = {bit: self.copies(bit) for bit in bits_of(self.once)} | {OKEY: self.okeys}
        self.sizes = [board.stock, *(board.rack_sizes[other] for other in self.others)]
        self.fits = fits_of(board.turn.older_melds, board.okey)

    def kind_of(self, step: int) -> str:
        opening = self._board.openings[self.others[step]]
        return opening.kind if opening else "unopened"

    def signs(self, step: int) -> list[list[float]]:
        """A row for each face of `counts`, for the opponent who is `step + 1` seats on."""
        clues, fits, size = self.clues[step], self.fits, self.sizes[step + 1]
        turns, fewness = len(clues.numbers) / 4, 3 / (2 + size)
        last = clues.numbers[-1] if clues.numbers else 0
        near = fits.next_to_ends & ~fits.anywhere
        twin = bit_of(self._board.indicator, self._board.okey)
        rows = []
        for bit, copies in self.counts.items():
            number = number_of(bit) if bit else 0
            is_playable = 1.0 if bit & fits.anywhere else 0.0
            is_okey = 0.0 if bit else 1.0
            ways = self.prospects(bit)[0] / 12 if bit else 0.0
            own = [1.0, number / 13, ways, is_playable, is_okey, 1.0 if copies == 2 else 0.0]
            rows.append(
                [
                    *own,
                    *[sign * turns for sign in own],
                    *[sign * fewness for sign in own],
                    *clues.thrown.has(bit),
                    *clues.passed.has(bit),
                    is_playable * step,
                    is_okey * clues.okeys,
                    1.0 if bit & fits.freeing else 0.0,
                    1.0 if bit & near else 0.0,
                    1.0 if bit == twin else 0.0,
                    1.0 if number > last > 0 else 0.0,
                ]
            )
        return rows
