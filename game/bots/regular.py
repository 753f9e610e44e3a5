"""A sound player: opens at once, puts down all it can, and throws its loneliest loose tile."""

from game.bots.plans import after_taking, throwable_tiles
from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.legality import refusal_of
from game.engine.solver import plan_turn
from game.engine.tiles import Tile, face_of
from game.engine.timeout import way_out


def choose(view: SeatView) -> Action:
    if view.board.turn.phase == "draw":
        taken = after_taking(view)
        return Action("take" if taken and plan_turn(taken) else "draw")
    plan = plan_turn(view)
    if plan and plan.actions:
        return plan.actions[0]
    if refusal_of(view.board, "discard"):
        return way_out(view)
    return Action("discard", _loneliest(view))


def _loneliest(view: SeatView) -> Tile:
    """Among equals a low tile goes before opening, and a high one after."""
    seat, rack, board = view
    faces = [face_of(tile, board.okey) for tile in rack if tile != board.okey]

    def worth_keeping(tile: Tile) -> tuple[int, int]:
        colour, number = face_of(tile, board.okey)
        neighbours = sum(n == number or (c == colour and abs(n - number) <= 2) for c, n in faces)
        return neighbours, -number if board.openings[seat] else number

    return min(throwable_tiles(view), key=worth_keeping)
