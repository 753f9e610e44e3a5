"""Planning the rest of a turn: opening, melds, pairs, lay-offs and swaps together."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import OpeningKind, SeatView, needed_to_open
from game.engine.melds import Meld, read_meld
from game.engine.scoring import OKEY_ON_RACK, rack_value
from game.engine.solver.openings import openings, reach
from game.engine.solver.packing import Packing
from game.engine.solver.placements import Placement, Position, after_swaps
from game.engine.tiles import HIGHEST, Tile, Tiles, without

# Under these costs only one tile can stay below the ceiling, and an okey is the better one.
_LAST_OKEY, _LAST_TILE, _ONE_TILE_CEILING = 2, 3, 4
_NO_CEILING = 10_000
# Openings compared for the cheapest rack. A finish, or any plan at all, is sought among them all.
_OPENINGS_COMPARED = 24


class Plan(NamedTuple):
    actions: tuple[Action, ...]  # all but the discard
    kept: Tiles  # the rack after them, the discard included

    @property
    def finishes(self) -> bool:
        return len(self.kept) == 1


class _Outline(NamedTuple):
    swaps: tuple[Action, ...]
    chosen: tuple[Placement, ...]
    kept: Tiles


def plan_turn(view: SeatView) -> Plan | None:
    """A finish if there is one, or else what leaves the cheapest rack, opening if need be.

    A plan uses the taken tile and keeps a discard. None if no plan does, or none opens.
    """
    board = view.board
    if opening := board.openings[view.seat]:
        outline = _best_outline(_position(view, opening.kind))
        plan = outline and _plan(outline, board.okey)
        return (plan and plan.finishes and _from_hand(view)) or plan
    melds = plan_opening(view, "melds")
    pairs = plan_opening(view, "pairs")
    # Going out on pairs in one turn doubles, as from hand does. A rack left after pairs doubles too.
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
    held = reach(rack, board.indicator, kind)
    if kind == "melds":
        ordinary = rack_value(rack, board.okey) - OKEY_ON_RACK * rack.count(board.okey)
        if held >= ordinary - HIGHEST and (plan := _from_hand(view)):
            return plan
    return _opening(_position(view, kind), kind, needed) if held >= needed else None


def _position(view: SeatView, kind: OpeningKind) -> Position:
    board, turn = view.board, view.board.turn
    return Position(
        view.rack,
        board.indicator,
        board.melds,
        may_lay_melds=kind == "melds",
        may_lay_pairs=kind == "pairs" or any(o and o.kind == "pairs" for o in board.openings),
        must_use=None if turn.taken in turn.placed else turn.taken,
    )


def _from_hand(view: SeatView) -> Plan | None:
    board, turn = view.board, view.board.turn
    older = len(turn.older_melds)
    if turn.was_open or turn.laid_pairs or board.melds[:older] != turn.older_melds:
        return None
    first_usable = older if board.openings[view.seat] else len(board.melds)
    position = _position(view, "melds")._replace(may_lay_pairs=False, first_usable=first_usable)
    outline = _finishing_outline(_packings(position))
    return outline and _plan(outline, board.okey)


def _opening(position: Position, kind: OpeningKind, needed: int) -> Plan | None:
    """Plans as if the player had opened. Only if that lays too little are the openings tried."""
    okey = position.okey
    ideal = _best_outline(position)
    if ideal is None:
        return None
    if first := _opening_within(ideal.chosen, position, kind, needed):
        rest = list(ideal.chosen)
        for placement in first:
            rest.remove(placement)
        return _plan(ideal._replace(chosen=tuple(rest)), okey, first)
    best = None
    for tried, first in enumerate(openings(position.rack, position.indicator, kind, needed)):
        tiles = tuple(tile for placement in first for tile in placement.tiles)
        laid = tuple(read_meld(p.tiles, okey) or Meld("pair", p.tiles) for p in first)
        outline = _best_outline(position.placing(tiles, position.table + laid))
        if outline and (best is None or _rank(outline.kept, okey) < _rank(best.kept, okey)):
            best = _plan(outline, okey, first)
        is_enough = tried >= _OPENINGS_COMPARED and len(ideal.kept) > 1
        if best and (is_enough or _rank(best.kept, okey) <= _rank(ideal.kept, okey)):
            break
    return best


def _opening_within(
    chosen: tuple[Placement, ...], position: Position, kind: OpeningKind, needed: int
) -> tuple[Placement, ...] | None:
    """Those of the placements that open, using no okey that a swap has yet to free."""
    okey = position.okey
    groups = [p for p in chosen if p.do == ("lay" if kind == "melds" else "lay_pairs")]
    plain = [p for p in groups if okey not in p.tiles]
    wild = [p for p in groups if okey in p.tiles]
    for count in range(len(wild), -1, -1):
        for some in combinations(wild, count):
            first = (*plain, *some)
            has_okeys = sum(p.tiles.count(okey) for p in some) <= position.rack.count(okey)
            if has_okeys and sum(p.size for p in first) >= needed:
                return first
    return None


def _rank(kept: Tiles, okey: Tile) -> int:
    return rack_value(kept, okey) if len(kept) > 1 else -1 - (kept[0] == okey)


_Packings = list[tuple[tuple[Action, ...], Position, Packing]]


def _packings(position: Position) -> _Packings:
    return [(swaps, reached, Packing(reached)) for swaps, reached in after_swaps(position)]


def _best_outline(position: Position) -> _Outline | None:
    packings = _packings(position)
    okey = position.okey
    costs = {tile: rack_value((tile,), okey) for tile in (*position.rack, okey)}
    return _finishing_outline(packings) or _cheapest(packings, costs, _NO_CEILING)


def _finishing_outline(packings: _Packings) -> _Outline | None:
    position = packings[0][1]
    costs = dict.fromkeys(position.rack, _LAST_TILE) | {position.okey: _LAST_OKEY}
    return _cheapest(packings, costs, _ONE_TILE_CEILING)


def _cheapest(packings: _Packings, costs: dict[Tile, int], ceiling: int) -> _Outline | None:
    best = None
    for swaps, position, packing in packings:
        if packed := packing.least_waste(costs.__getitem__, ceiling):
            ceiling, chosen = packed
            kept = without(position.rack, (tile for p in chosen for tile in p.tiles))
            best = _Outline(swaps, chosen, kept)
    return best


def _plan(outline: _Outline, okey: Tile, opening: tuple[Placement, ...] = ()) -> Plan:
    lay_offs = [
        Action("lay_off", tile, p.slot[0], p.slot[1] if tile == okey else None)
        for p in outline.chosen
        if p.slot
        for tile in p.tiles
    ]
    actions = (*laying(opening), *outline.swaps, *laying(outline.chosen), *lay_offs)
    return Plan(actions, outline.kept)


def laying(chosen: Iterable[Placement]) -> list[Action]:
    """One action for the melds among these placements, and one for the pairs."""
    groups: dict[str, list[Tiles]] = {"lay": [], "lay_pairs": []}
    for placement in chosen:
        if placement.do in groups:
            groups[placement.do].append(placement.tiles)
    return [Action(do, groups=tuple(laid)) for do, laid in groups.items() if laid]
