"""Exact answers about a rack: its best melds, its most pairs, and the best use of a turn."""

from game.engine.solver.arrangement import Arrangement, best_melds, meld_value
from game.engine.solver.lay_off_order import lay_off_order
from game.engine.solver.pairs import best_pairs
from game.engine.solver.planner import Plan, plan_opening, plan_turn

__all__ = [
    "Arrangement",
    "Plan",
    "best_melds",
    "best_pairs",
    "lay_off_order",
    "meld_value",
    "plan_opening",
    "plan_turn",
]
