"""What every bot asks the solver about a turn."""

from functools import reduce

from game.engine.actions import Action
from game.engine.board import SeatView, replaced
from game.engine.legality import refusal_of
from game.engine.moves import discard_foul, move
from game.engine.rules import BIG_OPENING
from game.engine.scoring import finish_of
from game.engine.solver import Plan, best_melds, plan_opening, plan_turn
from game.engine.tiles import Tiles, without


def finishing_plan(view: SeatView) -> tuple[Action, ...] | None:
    """The actions that go out in this turn, the last discard included."""
    plan = plan_turn(view) if view.board.turn.phase == "play" else None
    if not plan or not plan.finishes:
        return None
    finish = (*plan.actions, Action("discard", plan.kept[0]))
    if plan.actions and (aim := aiming_at_bonus(view, plan)) and aim[1].finishes:
        big = (*aim[1].actions, Action("discard", aim[1].kept[0]))
        return max(big, finish, key=lambda actions: _multiplier(view, actions))
    return finish


def _multiplier(view: SeatView, actions: tuple[Action, ...]) -> int:
    finish = finish_of(reduce(move, actions, view).board)
    return finish.multiplier if finish else 0


def aiming_at_bonus(view: SeatView, plan: Plan) -> tuple[SeatView, Plan] | None:
    """The view as if only a big opening counted, and its plan of the same kind as `plan`.

    None if this turn cannot earn the bonus, or has earned it.
    """
    seat, _, board = view
    if not board.rules.big_opening_bonus or board.turn.was_open:
        return None
    opening = board.openings[seat]
    if opening and opening.size >= BIG_OPENING[opening.kind]:
        return None
    sizes = {"opening_value": BIG_OPENING["melds"], "opening_pairs": BIG_OPENING["pairs"]}
    harder = board._replace(
        edition=board.edition._replace(**sizes), openings=replaced(board.openings, seat, None)
    )
    view = view._replace(board=harder)
    is_pairs = opening.kind == "pairs" if opening else plan.actions[0].do == "lay_pairs"
    big = plan_opening(view, "pairs" if is_pairs else "melds")
    return big and (view, big)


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
