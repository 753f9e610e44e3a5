"""The strongest bot."""

from game.bots import regular
from game.bots.plans import throwable_tiles
from game.bots.reasons import Advice, Reason
from game.engine.board import SeatView
from game.engine.tiles import Tile


def advice(view: SeatView, seed: int) -> Advice:
    action = regular.choose(view)
    reasons = {
        "take": Reason.TAKE_TO_PLAY,
        "lay_pairs": Reason.LAY,
        "discard": Reason.DISCARD_USELESS,
    }
    taken = view.board.pockets[view.seat - 1][-1] if action.do == "take" else view.board.turn.taken
    return Advice(action, reasons.get(action.do) or Reason(action.do), action.tile or taken or "")


def discard_costs(view: SeatView, seed: int) -> dict[Tile, float]:
    throwable = throwable_tiles(view)
    return {tile: 0.0 if tile in throwable else 101.0 for tile in view.rack}
