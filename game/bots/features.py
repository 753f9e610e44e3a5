"""A position at the end of a turn, as the numbers that the expert's network weighs.

Any change to these calls for new weights: see `benchmarks/train_expert.py`.
"""

from game.bots.counting import Unseen, bit_of, fits_of, number_of
from game.bots.going_out import GoingOut
from game.bots.opening_odds import FEATURE_COUNT, OpeningOdds
from game.engine.board import SEATS, SeatView, needed_to_open
from game.engine.scoring import rack_value
from game.engine.solver.masks import weight
from game.engine.tiles import Tile, without

# With fewer than four tiles in the stock, another turn comes only if others take from a pocket.
_LAST_TURN_CHANCE = (1.0, 0.99, 0.9, 0.55)
_PAIRS_IN_REACH = 2


class Standing:
    """A view in which nothing more is to be put down in this turn."""

    counting = Unseen

    def __init__(self, view: SeatView, unseen: Unseen) -> None:
        seat, _, board = view
        self.view, self.unseen = view, unseen
        self._opening = board.openings[seat]
        self._fits = fits_of(board.melds, board.okey)
        self._going_out = GoingOut(view, self._opening.kind if self._opening else "melds", unseen)
        self.odds = None if self._opening else OpeningOdds(view, unseen)
        self._others = [(seat + step) % len(SEATS) for step in SEATS[1:]]
        opened = [board.rack_sizes[other] for other in self._others if board.openings[other]]
        self._threat: float = sum((size**-1.5 for size in opened), 0.0)
        self._last_turn = _LAST_TURN_CHANCE[board.stock] if board.stock < len(SEATS) else 0.0
        self._table = self._table_features()

    def likely_discards(self) -> list[Tile]:
        """The tiles worth weighing: those that are no foul and that some plan can do without."""
        _, rack, board = self.view
        safe, odds = self._safe_discards(), self.odds
        wants_pairs = odds and odds.pairs_missing <= _PAIRS_IN_REACH
        likely = [
            tile
            for tile in safe
            if tile in self._going_out.loose
            or (odds and bit_of(tile, board.okey) & odds.loose)
            or (wants_pairs and rack.count(tile) == 1)
        ]
        return likely or safe or list(dict.fromkeys(rack))

    def _safe_discards(self) -> list[Tile]:
        _, rack, board = self.view
        tiles = (tile for tile in dict.fromkeys(rack) if tile != board.okey)
        return [tile for tile in tiles if not bit_of(tile, board.okey) & self._fits.anywhere]

    def features(self, discard: Tile | None) -> list[float]:
        """After this discard. With none, just before a draw from the stock."""
        playable = self._fits.anywhere
        return [
            *self._table,
            *self._at_stake(discard),
            *self._feeding(discard),
            *self._going_out.features(discard, playable),
            *(self.odds.features(discard, playable) if self.odds else [0] * FEATURE_COUNT),
        ]

    def penalty(self, discard: Tile | None) -> int:
        """If the hand ended with this discard and nobody had finished."""
        if not self._opening:
            return self.view.board.edition.never_opened
        rack = without(self.view.rack, [discard] if discard else [])
        return rack_value(rack, self.view.board.okey) * (2 if self._opening.kind == "pairs" else 1)

    def _table_features(self) -> list[float]:
        board, unseen, fits = self.view.board, self.unseen, self._fits
        kinds = [opening and opening.kind for opening in board.openings]
        waiting = [seat for seat in self._others if not kinds[seat]]
        edition = board.edition
        features: list[float] = [
            board.rules.partners,
            board.stock,
            min(board.stock, 8),
            board.stock % len(SEATS),
            self._last_turn,
            self._threat,
            unseen.okeys,
            kinds[self.view.seat] == "pairs",
            "pairs" in kinds,
            unseen.chance(fits.anywhere),
            (weight(fits.anywhere & unseen.once) + weight(fits.anywhere & unseen.twice))
            / unseen.total,
            unseen.chance(fits.freeing),
            sum(needed_to_open(board, seat, "melds") - edition.opening_value for seat in waiting),
            sum(needed_to_open(board, seat, "pairs") - edition.opening_pairs for seat in waiting),
        ]
        for seat in self._others:
            nearness = 1 / board.rack_sizes[seat] if kinds[seat] else 0
            features += [kinds[seat] is None, kinds[seat] == "pairs", nearness]
        return features

    def _at_stake(self, discard: Tile | None) -> list[float]:
        _, rack, board = self.view
        penalty = self.penalty(discard)
        return [
            discard is None,
            len(rack) - bool(discard),
            rack.count(board.okey) - (discard == board.okey),
            penalty,
            penalty * self._threat,
            penalty * self._last_turn * bool(discard),
        ]

    def _feeding(self, discard: Tile | None) -> list[float]:
        board = self.view.board
        bit = bit_of(discard, board.okey) if discard else 0
        in_meld, in_pair = self.unseen.use_to_next(bit) if bit else (0, 0)
        opening = board.openings[self._others[0]]
        if opening is None:
            return [in_meld, in_meld * number_of(bit), in_pair, 0]
        pairs_count = any(o and o.kind == "pairs" for o in board.openings)
        return [0, 0, 0, in_meld * (opening.kind == "melds") + in_pair * pairs_count]

    def use_to_next(self, tile: Tile) -> float:
        """A rough measure of how likely the next player is to want this tile."""
        in_meld, _, in_pair, once_opened = self._feeding(tile)
        return in_meld + in_pair + once_opened
