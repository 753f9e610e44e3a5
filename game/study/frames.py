"""A finished hand as the table shows it: its first view, and what each move changes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from game.engine.board import Opening
from game.engine.rules import Rules
from game.engine.solver import best_melds, best_pairs
from game.engine.tiles import Tile, Tiles
from game.match.entries import Move
from game.match.messages import advance
from game.match.state import MatchState
from game.match.transitions import apply
from game.match.visible import public_view
from game.storage import log
from game.storage.loading import empty_state
from game.storage.models import Match
from game.storage.unreadable import Reading

Frame = dict[str, Any]


def frames_of(match: Match, hand: int) -> list[Frame]:
    """Frame n is the table after n moves. The log is read no further than this hand's end."""
    bounds = match.log.filter(kind__in=("deal", "hand_end")).order_by("seq")
    with Reading(match.pk):
        dealt, ended = bounds.values_list("seq", flat=True)[2 * hand - 2 : 2 * hand]
        entries = log.read_through(match.pk, dealt, ended)
        state = empty_state(match)
        frames: list[Frame] = []
        for seq, entry in entries:
            if isinstance(entry, Move):
                event = advance(state, entry).private[entry.seat]
                move = {name: event[name] for name in ("seat", "by", "action")}
                frames.append({"move": move, "view": _view(state)})
                continue
            apply(state, entry)
            if seq == dealt:
                frames.append({"move": None, "view": _view(state)})
        frames[-1]["view"] = _view(state)
    shown: dict[str, Any] = {}
    for frame in frames:
        view = frame.pop("view")
        frame["changes"] = {k: v for k, v in view.items() if k not in shown or shown[k] != v}
        shown = view
    return frames


def _view(state: MatchState) -> dict[str, Any]:
    """With every rack, and without the clocks and connections of the day."""
    assert state.hand
    view: dict[str, Any] = orjson.loads(orjson.dumps(public_view(state)))
    for seat in view["seats"]:
        seat["state"] = "present" if seat["state"] == "offline" else seat["state"]
    board, racks = state.hand.board, state.hand.racks
    groups = [
        _groups(rack, board.indicator, opening, board.rules)
        for rack, opening in zip(racks, board.openings, strict=True)
    ]
    return view | {"racks": racks, "groups": groups, "deadline": None, "paused": False}


@lru_cache(maxsize=256)
def _groups(rack: Tiles, indicator: Tile, opening: Opening | None, rules: Rules) -> Sequence[Tiles]:
    """How the replay lays the rack out, since its player's own arrangement is not recorded."""
    if opening and opening.kind == "pairs":
        return best_pairs(rack, indicator, rules)
    return best_melds(rack, indicator).melds
