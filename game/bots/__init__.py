"""The bots. Each is a function of one seat's view and a seed, and keeps nothing between calls."""

from collections.abc import Callable

from game.bots import beginner, master, regular
from game.bots.expert import advice, discard_costs
from game.bots.plans import finishing_plan, opening_plan
from game.bots.reasons import Advice, Reason
from game.engine.actions import Action
from game.engine.board import SeatView

__all__ = [
    "LEVELS",
    "Advice",
    "Reason",
    "advice",
    "choose",
    "discard_costs",
    "finishing_plan",
    "opening_plan",
]

_BOTS: dict[str, Callable[[SeatView, int], Action]] = {
    "beginner": beginner.choose,
    "regular": lambda view, _: regular.choose(view),
    "expert": lambda view, seed: advice(view, seed).action,
    "master": lambda view, _: master.choose(view),
}
LEVELS = tuple(_BOTS)


def choose(level: str, view: SeatView, seed: int) -> Action:
    """The next action of the seat on turn. Ask again after each, until the turn ends."""
    return _BOTS[level](view, seed)
