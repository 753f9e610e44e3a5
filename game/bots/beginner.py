"""A new player: knows the rules and sees its melds, but plans nothing."""

from random import Random

from game.bots.plans import after_taking, throwable_tiles
from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.legality import refusal_of
from game.engine.solver import plan_turn
from game.engine.timeout import way_out

_NOTICES_THE_POCKET = 0.5


def choose(view: SeatView, seed: int) -> Action:
    """Overlooks half of the useful tiles on its left, and throws any loose tile that is no foul."""
    board = view.board
    # Seeding with text does not depend on the process, as `hash` would.
    luck = Random(f"{seed} {board.stock} {view.rack}")
    if board.turn.phase == "draw":
        taken = after_taking(view) if luck.random() < _NOTICES_THE_POCKET else None
        return Action("take" if taken and plan_turn(taken) else "draw")
    plan = plan_turn(view)
    if plan and plan.actions:
        return plan.actions[0]
    if refusal_of(board, "discard"):
        return way_out(view)
    return Action("discard", luck.choice(throwable_tiles(view)))
