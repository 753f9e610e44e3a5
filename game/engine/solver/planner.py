"""Planning the rest of a turn: opening, melds, pairs, lay-offs and swaps together."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import OpeningKind, SeatView, may_go_out_from_hand, must_wait, needed_to_open
from game.engine.legality import refusal_of
from game.engine.scoring import rack_value
from game.engine.solver.before_swaps import opening_before_swaps
from game.engine.solver.openings import Groups, reach
from game.engine.solver.outlines import Outline, best_outline, finishing_outline
from game.engine.solver.placements import Placement, Position, after_swaps
from game.engine.tiles import HIGHEST, Tile, Tiles


class Plan(NamedTuple):
    actions: tuple[Action, ...]  # all but the discard
    kept: Tiles  # the rack after them, the discard included

    @property
    def finishes(self) -> bool:
        return len(self.kept) == 1


def plan_turn(view: SeatView) -> Plan | None:
    """A finish if there is one, or else what leaves the cheapest rack, opening if need be.

    A plan uses the taken tile and keeps a discard. None if no plan does, or none opens.
    """
    board = view.board
    if opening := board.openings[view.seat]:
        outline = best_outline(position_of(view, opening.kind))
        plan = outline and _plan(outline, board.okey)
        return (plan and plan.finishes and _from_hand(view)) or plan
    melds = plan_opening(view, "melds")
    pairs = plan_opening(view, "pairs")
    # Pairs double a finish, but also the rack of a player who does not finish.
    if pairs and pairs.finishes:
        return _from_hand(view) or pairs
    return melds or pairs


def plan_opening(view: SeatView, kind: OpeningKind) -> Plan | None:
    """Like `plan_turn`, for a player who has not opened and is to open in this way."""
    _, rack, board = view
    turn = board.turn
    laid = turn.laid_value if kind == "melds" else turn.laid_pairs
    if turn.placed and not laid:
        return None
    needed = needed_to_open(board, view.seat, kind) - laid
    held = reach(rack, board.indicator, kind, board.rules)
    if kind == "melds":
        ordinary = rack_value(rack, board.okey, an_okey=0)
        if held >= ordinary - HIGHEST and (plan := _from_hand(view)):
            return plan
    return _opening(position_of(view, kind), kind, needed) if held >= needed else None


def one_by_one(actions: Iterable[Action]) -> list[Action]:
    """The same actions, with each meld and each pair laid by itself."""
    steps = []
    for action in actions:
        steps += [action._replace(groups=(group,)) for group in action.groups] or [action]
    return steps


def position_of(view: SeatView, kind: OpeningKind) -> Position:
    """What the player may do in this turn, once they have opened in this way."""
    board, turn = view.board, view.board.turn
    counted = turn.lay_offs if board.rules.lay_off_limit else ()
    return Position(
        view.rack,
        board.indicator,
        board.melds,
        may_lay_melds=kind == "melds",
        may_lay_pairs=kind == "pairs" or any(o and o.kind == "pairs" for o in board.openings),
        must_use=None if turn.taken in turn.placed else turn.taken,
        first_usable=len(board.melds) if must_wait(board) else 0,
        rules=board.rules,
        used_ends=tuple((one.meld, one.end) for one in counted),
    )


def _from_hand(view: SeatView) -> Plan | None:
    board, turn = view.board, view.board.turn
    older = len(turn.older_melds)
    if turn.was_open or turn.laid_pairs or board.melds[:older] != turn.older_melds:
        return None
    if not may_go_out_from_hand(board, view.seat):
        return None
    first_usable = len(board.melds) if refusal_of(board, "lay_off") else older
    position = position_of(view, "melds")._replace(may_lay_pairs=False, first_usable=first_usable)
    outline = finishing_outline(position)
    return outline and _plan(outline, board.okey)


def _opening(position: Position, kind: OpeningKind, needed: int) -> Plan | None:
    """Plans as if the player had opened, which mostly lays enough to open anyway."""
    ideal = best_outline(position)
    if ideal is None:
        return None
    if plan := _opening_within(ideal, position, kind, needed):
        return plan
    if any(swaps for swaps, _ in after_swaps(position)):
        found = opening_before_swaps(position, kind, needed, ideal)
        return found and _plan(found[1], position.okey, found[0])
    outline = best_outline(position._replace(to_open=needed))
    return outline and _opening_within(outline, position, kind, needed)


def _opening_within(
    outline: Outline, position: Position, kind: OpeningKind, needed: int
) -> Plan | None:
    """The outline as a plan, if it opens without an okey that a swap has yet to free."""
    okey = position.okey
    groups = [p for p in outline.chosen if p.do == ("lay" if kind == "melds" else "lay_pairs")]
    plain = [p for p in groups if okey not in p.tiles]
    wild = [p for p in groups if okey in p.tiles]
    for count in range(len(wild), -1, -1):
        for some in combinations(wild, count):
            first = (*plain, *some)
            has_okeys = sum(p.tiles.count(okey) for p in some) <= position.rack.count(okey)
            if has_okeys and sum(p.size for p in first) >= needed:
                rest = list(outline.chosen)
                for placement in first:
                    rest.remove(placement)
                return _plan(outline._replace(chosen=tuple(rest)), okey, first)
    return None


def _plan(outline: Outline, okey: Tile, opening: Groups = ()) -> Plan:
    lay_offs = laying_off(outline.chosen, okey)
    actions = (*_laying(opening), *outline.swaps, *_laying(outline.chosen), *lay_offs)
    return Plan(actions, outline.kept)


def laying_off(chosen: Iterable[Placement], okey: Tile) -> list[Action]:
    """An action for each tile that these placements lay off."""
    return [
        Action("lay_off", tile, p.slot[0], p.slot[1] if tile == okey else None)
        for p in chosen
        if p.slot
        for tile in p.tiles
    ]


def _laying(chosen: Iterable[Placement]) -> list[Action]:
    """One action for the melds among these placements, and one for the pairs."""
    groups: dict[str, list[Tiles]] = {"lay": [], "lay_pairs": []}
    for placement in chosen:
        if placement.do in groups:
            groups[placement.do].append(placement.tiles)
    return [Action(do, groups=tuple(laid)) for do, laid in groups.items() if laid]
