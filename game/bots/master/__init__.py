"""The strongest bot: the expert's ways to end a turn, judged by a larger network that sees more.

It leaves nothing to chance, so it takes no seed.
"""

from game.bots.master.network import trained
from game.bots.master.options import options
from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.timeout import way_out


def choose(view: SeatView) -> Action:
    offered = options(view, trained())
    return max(offered, key=lambda option: option.lead).actions[0] if offered else way_out(view)
