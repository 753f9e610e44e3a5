"""What every bot asks the solver about a turn."""

from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.legality import refusal_of
from game.engine.moves import discard_foul, move
from game.engine.solver import best_melds, plan_turn
from game.engine.tiles import Tiles, without


def finishing_plan(view: SeatView) -> tuple[Action, ...] | None:
    """The actions that go out in this turn, the last discard included."""
    plan = plan_turn(view) if view.board.turn.phase == "play" else None
    return (*plan.actions, Action("discard", plan.kept[0])) if plan and plan.finishes else None


def opening_plan(view: SeatView) -> tuple[Action, ...] | None:
    """The actions that open in this turn and put down all they can. No discard is included."""
    if view.board.turn.phase != "play" or view.board.openings[view.seat]:
        return None
    plan = plan_turn(view)
    return plan and plan.actions


def after_taking(view: SeatView) -> SeatView | None:
    """The view with the left neighbour's tile in hand, unless it was given back."""
    return None if refusal_of(view.board, "take") else move(view, Action("take"))


def loose_tiles(view: SeatView) -> Tiles:
    """The tiles outside the best melds. All are loose for a player who opened with pairs."""
    seat, rack, board = view
    opening = board.openings[seat]
    if opening and opening.kind == "pairs":
        return rack
    return without(rack, (t for meld in best_melds(rack, board.indicator).melds for t in meld))


def throwable_tiles(view: SeatView) -> Tiles:
    """The loose tiles that are no foul; failing that any that is none; failing that, any."""
    loose = loose_tiles(view)
    for tiles in (loose, view.rack):
        if safe := tuple(tile for tile in tiles if not discard_foul(view.board, tile)):
            return safe
    return loose or view.rack
