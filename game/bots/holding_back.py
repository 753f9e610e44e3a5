"""Smaller versions of a plan: what a player may keep on the rack for a later turn."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from config.lib.refusal import Refusal
from game.engine.actions import Action
from game.engine.board import SeatView, needed_to_open
from game.engine.legality import refusal_of
from game.engine.melds import read_meld
from game.engine.moves import move
from game.engine.solver import Plan
from game.engine.solver.planner import one_by_one
from game.engine.tiles import Tile, Tiles, without

Line = tuple[tuple[Action, ...], SeatView]  # actions, and the view after them


def lines_of(view: SeatView, plan: Plan) -> Iterator[Line]:
    """The whole plan; all but its okeys; only its lay-offs; and no more than the turn demands.

    Every line frees the okeys that the plan frees.
    """
    okey = view.board.okey
    yield line_after(view, plan.actions)
    opening, steps = _least_opening(view, plan.actions)
    swapped = {step.meld for step in steps if step.do == "swap"}
    taken = view.board.turn.taken
    is_owed = taken not in (None, *view.board.turn.placed, *(t for a in opening for t in _tiles(a)))
    using = next((step for step in steps if is_owed and taken in _tiles(step)), None)
    if using and using.do == "lay_off":
        swapped.add(using.meld)

    def is_needed(step: Action) -> bool:
        return step is using or (not step.groups and step.meld in swapped)

    choices: tuple[Callable[[Action], bool], ...] = (
        lambda step: okey not in _tiles(step),
        lambda step: okey not in _tiles(step) and not step.groups,
        lambda step: False,
    )
    wanted = [(*opening, *(s for s in steps if is_needed(s) or wants(s))) for wants in choices]
    for actions in dict.fromkeys(wanted):
        line = line_after(view, actions)
        if not refusal_of(line[1].board, "discard"):
            yield line


def _tiles(action: Action) -> Tiles:
    return sum(action.groups, ()) or (action.tile,)


def line_after(view: SeatView, actions: tuple[Action, ...]) -> Line:
    """Leaves out an action that is refused, as a lay-off is when the tile before it was kept."""
    played = []
    for action in actions:
        with suppress(Refusal):
            view = move(view, action)
            played.append(action)
    return tuple(played), view


def _least_opening(
    view: SeatView, actions: tuple[Action, ...]
) -> tuple[tuple[Action, ...], list[Action]]:
    """The action that just opens, if one is needed, and the rest a meld or a pair at a time."""
    seat, _, board = view
    opening: tuple[Action, ...] = ()
    if not board.openings[seat]:
        first = actions[0]
        groups, rest = _just_enough(view, first)
        opening = (first._replace(groups=groups),)
        actions = (*([first._replace(groups=rest)] if rest else []), *actions[1:])
    return opening, [
        step._replace(groups=tuple(_sparing(group, board.okey) for group in step.groups))
        for step in one_by_one(actions)
    ]


def _just_enough(view: SeatView, action: Action) -> tuple[tuple[Tiles, ...], tuple[Tiles, ...]]:
    """The groups that open, with the taken tile and with as few okeys as will do, and the rest."""
    seat, _, board = view
    okey, turn = board.okey, board.turn
    needed = needed_to_open(board, seat, "melds" if action.do == "lay" else "pairs")
    needed -= turn.laid_value + turn.laid_pairs

    def size(group: Tiles) -> int:
        meld = read_meld(group, okey)
        return meld.value if meld else 1

    groups = [_sparing(group, okey) for group in action.groups]
    if sum(map(size, groups)) < needed:
        groups = list(action.groups)
    groups.sort(key=lambda group: (turn.taken not in group, okey in group, -size(group)))
    count = 0
    while needed > 0 and count < len(groups):
        needed -= size(groups[count])
        count += 1
    return tuple(groups[:count]), tuple(groups[count:])


def _sparing(group: Tiles, okey: Tile) -> Tiles:
    """The meld without its okey, if it can do without."""
    shorter = without(group, [okey]) if okey in group else ()
    return shorter if read_meld(shorter, okey) else group
