"""What the master may do now, each with the lead that it promises."""

from functools import reduce
from typing import NamedTuple

from game.bots.choices import choices, drawing_lead
from game.bots.counting import Unseen
from game.bots.master.network import Network
from game.bots.master.outlook import Outlook
from game.bots.plans import after_taking, finishing_plan
from game.bots.stakes import settled, worth
from game.engine.actions import Action
from game.engine.board import SEATS, SeatView
from game.engine.moves import move
from game.engine.scoring import penalty_of
from game.engine.solver.before_swaps import in_a_hurry
from game.engine.solver.masks import weight


class Option(NamedTuple):
    lead: float
    actions: tuple[Action, ...]  # a draw from the stock, or else the whole rest of the turn
    is_judged: bool = True  # by the network


@in_a_hurry()
def options(view: SeatView, network: Network) -> list[Option]:
    """Empty if the turn can be ended only by taking something back."""
    if view.board.turn.phase == "play":
        return _endings(view, network)
    draw, taken = (Action("draw"),), after_taking(view)
    # A discard follows a draw too, so what it may be charged counts for neither.
    endings = _endings(taken, network, is_charged=False) if taken else []
    if not endings:
        return [Option(0.0, draw, is_judged=False)]
    takes = [ending._replace(actions=(Action("take"), *ending.actions)) for ending in endings]
    return [*takes, Option(drawing_lead(view, network, Outlook), draw)]


def _endings(view: SeatView, network: Network, is_charged: bool = True) -> list[Option]:
    found = []
    if finish := finishing_plan(view):
        found.append(Option(_lead_of_finish(view, finish), finish, is_judged=False))
        if not _may_wait_to_double(view, finish):
            return found
    for choice in choices(view, network, Outlook):
        lead = choice.lead if is_charged else choice.lead - choice.stakes.fed
        actions = (*choice.actions, Action("discard", choice.discard))
        found.append(Option(lead, actions, is_judged=view.board.stock > 0))
    return found


def _may_wait_to_double(view: SeatView, finish: tuple[Action, ...]) -> bool:
    """Whether the finish uses up an okey that could be a later turn's last tile."""
    okey = view.board.okey
    has_okey = okey in view.rack or any(action.do == "swap" for action in finish)
    return has_okey and finish[-1].tile != okey and view.board.stock >= len(SEATS)


def _lead_of_finish(view: SeatView, actions: tuple[Action, ...]) -> float:
    """Each tile on another rack is taken to have the unseen tiles' mean number."""
    before_discard = reduce(move, actions[:-1], view)
    board, unseen = move(before_discard, actions[-1]).board, Unseen(view)
    a_tile = (weight(unseen.once) + weight(unseen.twice)) / unseen.total
    lead = settled(before_discard)
    for seat in SEATS:
        penalty = penalty_of(board, seat, round(a_tile * board.rack_sizes[seat]))
        lead += worth(board, view.seat, seat) * penalty.base * penalty.factor
    return lead
