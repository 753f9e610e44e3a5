"""Lines that only a house rule makes worth playing: a big opening, and an okey in a safer place."""

from collections.abc import Iterator

from game.bots.counting import Unseen
from game.bots.holding_back import Line, line_after, lines_of
from game.bots.plans import aiming_at_bonus
from game.bots.stakes import exposed, settled
from game.engine.actions import ENDS, Action
from game.engine.board import SeatView
from game.engine.legality import refusal_of
from game.engine.melds import lay_offs
from game.engine.moves import discard_foul
from game.engine.scoring import rack_value
from game.engine.solver import Plan
from game.engine.solver.placements import new_melds, new_pairs
from game.engine.tiles import Tiles


def lines_under_rules(view: SeatView, plan: Plan, unseen: Unseen) -> Iterator[Line]:
    """The plan's lines, and those that the table's rules add to them."""
    lines = list(lines_of(view, plan))
    if plan.actions and (aim := aiming_at_bonus(view, plan)):
        lines += filter(_ends_turn, (line_after(view, actions) for actions, _ in lines_of(*aim)))
    for line in lines:
        yield line
        if view.board.rules.okey_swap_penalty and exposed(line[1], unseen):
            yield _with_safer_okeys(view, line, unseen)


def plain_cost(after: SeatView, unseen: Unseen) -> float:
    """A line's cost with no look ahead: its rack, its charges, and a foul if it forces one."""
    _, rack, board = after
    foul = board.edition.foul * all(discard_foul(board, tile) for tile in rack)
    return rack_value(rack, board.okey) + foul - settled(after) - exposed(after, unseen)


def _ends_turn(line: Line) -> bool:
    return not refusal_of(line[1].board, "discard")


def _with_safer_okeys(view: SeatView, line: Line, unseen: Unseen) -> Line:
    """Moves one okey at a time to where it costs least."""
    for _ in range(line[1].board.turn.placed.count(view.board.okey)):
        moved = filter(_ends_turn, _with_an_okey_moved(view, line))
        lines = [other for other in moved if _opens_at_once(view, other[0])]
        line = min([line, *lines], key=lambda other: plain_cost(other[1], unseen))
    return line


def _opens_at_once(view: SeatView, actions: tuple[Action, ...]) -> bool:
    """A bot plans anew after each action, and a hint must not advise a short opening."""
    _, after = line_after(view, actions[:1])
    return after.board.openings[view.seat] is not None


def _with_an_okey_moved(view: SeatView, line: Line) -> Iterator[Line]:
    (actions, after), okey = line, view.board.okey
    for index, action in enumerate(actions):
        earlier, later = actions[:index], actions[index + 1 :]
        if action.do == "lay_off" and action.tile == okey:
            yield from _laying_off_okey(line_after(view, earlier + later))
        for place, group in enumerate(action.groups):
            if okey in group:
                others = action.groups[:place] + action.groups[place + 1 :]
                for new in _okey_groups(view, action, after.rack + group):
                    changed = action._replace(groups=(*others, new))
                    yield line_after(view, (*earlier, changed, *later))
                without_it = (*earlier, action._replace(groups=others), *later)
                yield from _laying_off_okey(line_after(view, without_it))


def _okey_groups(view: SeatView, like: Action, tiles: Tiles) -> list[Tiles]:
    board = view.board
    if like.do == "lay":
        found = new_melds(tiles, board.okey)
    else:
        found = new_pairs(tiles, board.indicator, rules=board.rules)
    return [group.tiles for group in found if board.okey in group.tiles]


def _laying_off_okey(line: Line) -> Iterator[Line]:
    actions, view = line
    okey = view.board.okey
    for index, meld in enumerate(view.board.melds):
        if okey in lay_offs(meld, okey):
            for end in ENDS if meld.kind == "run" else (None,):
                last, after = line_after(view, (Action("lay_off", okey, index, end),))
                yield actions + last, after
