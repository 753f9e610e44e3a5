"""Laying off all that fits at once (İşle), in an order that strands no tile."""

from collections import Counter
from collections.abc import Iterable

from game.engine.actions import Action
from game.engine.board import SeatView
from game.engine.legality import refusal_of
from game.engine.solver.packing import Packing
from game.engine.solver.placements import Placement, Position
from game.engine.solver.planner import laying_off, position_of
from game.engine.tiles import Tile, face_of, in_order

_A_TILE = 1000  # more than any rack's numbers, which so only break ties
_NO_CEILING = 100 * _A_TILE


def lay_off_order(view: SeatView, keep: Iterable[Tile] = ()) -> tuple[Action, ...]:
    """Lays off the taken tile if it fits, then the most tiles, then the dearest.

    The okeys stay, and a discard, and the tiles of `keep`: the groups on the player's rack.
    Where those groups can all be laid, the discard is none of theirs, so that the player goes out.
    """
    seat, rack, board = view
    opening = board.openings[seat]
    if not opening or seat != board.turn.seat or refusal_of(board, "lay_off"):
        return ()
    position = position_of(view, opening.kind)
    grouped = Counter(keep) & Counter(rack)
    loose = Counter(rack) - grouped
    has_spare_okey = bool(loose.pop(board.okey, 0))
    groups = position._replace(rack=in_order(grouped.elements()), table=(), must_use=None)
    position = position._replace(
        rack=in_order(loose.elements()), may_lay_melds=False, may_lay_pairs=False
    )
    plain = position._replace(must_use=None)
    is_owed = position.must_use in loose and position.must_use not in grouped
    for trying in (position, plain) if is_owed else (plain,):
        chosen = _most(trying, has_discard=has_spare_okey or bool(grouped))
        if chosen is None:
            continue
        leaves_only_groups = sum(len(p.tiles) for p in chosen) == len(rack) - grouped.total()
        if leaves_only_groups and _can_all_be_laid(groups):
            fewer = _most(trying, has_discard=False)
            chosen = chosen if fewer is None else fewer
        return tuple(laying_off(chosen, board.okey))
    return ()


def _most(position: Position, has_discard: bool) -> tuple[Placement, ...] | None:
    """The placement with the taken tile comes first. None if there is none."""
    okey = position.okey
    packed = Packing(position).least_waste(
        lambda tile: _A_TILE + face_of(tile, okey)[1], _NO_CEILING, aside=has_discard
    )
    return packed and packed.chosen


def _can_all_be_laid(groups: Position) -> bool:
    return bool(Packing(groups).least_waste(lambda tile: 1, ceiling=2, aside=1))
