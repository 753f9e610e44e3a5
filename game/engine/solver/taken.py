"""Arranging a rack around a taken tile, which must reach the table whatever melds score most."""

from collections import Counter

from game.engine.board import SeatView
from game.engine.melds import read_meld
from game.engine.solver.arrangement import Arrangement
from game.engine.solver.planner import plan_opening, plan_turn


def leaves_out_taken_tile(view: SeatView, arrangement: Arrangement) -> bool:
    turn = view.board.turn
    if turn.seat != view.seat or turn.taken is None or turn.taken in turn.placed:
        return False
    return not any(turn.taken in meld for meld in arrangement.melds)


def melds_with_taken_tile(view: SeatView) -> Arrangement | None:
    """The melds of a turn that uses the taken tile. None if there is no such turn."""
    plan = plan_turn(view) if view.board.openings[view.seat] else plan_opening(view, "melds")
    if plan is None:
        return None
    melds = [tiles for action in plan.actions if action.do == "lay" for tiles in action.groups]
    if not melds or Counter(tile for meld in melds for tile in meld) - Counter(view.rack):
        return None  # It lays nothing, or an okey that a swap has yet to free.
    readings = (read_meld(tiles, view.board.okey) for tiles in melds)
    return Arrangement(sum(meld.value for meld in readings if meld), tuple(melds))
