"""A finished hand as the table shows it: its first view, and what each move changes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import orjson

from game.engine.board import Opening
from game.engine.rules import Rules
from game.engine.solver import best_melds, best_pairs
from game.engine.tiles import Tile, Tiles, in_order
from game.match.entries import Move
from game.match.messages import advance
from game.match.state import MatchState
from game.match.transitions import apply
from game.match.visible import View
from game.storage import log, outlines
from game.storage.loading import empty_state
from game.storage.models import Match
from game.storage.pacing import paced
from game.storage.unreadable import Reading

Frame = dict[str, Any]

_FOULS_LISTED = 8  # of a seat: more than an ordinary hand has. `foul_counts` counts them all.


def frames_of(match: Match, hand: int) -> list[Frame]:
    """Frame n is the table after n moves."""
    return list(each_frame(match, hand))


def span_of(match: Match, hand: int) -> range:
    """The numbers of the hand's entries, from its deal to its end."""
    with Reading(match.pk):
        dealt, ended = outlines.numbers(match.pk, "deal", "hand_end")[2 * hand - 2 : 2 * hand]
    return range(dealt, ended + 1)


def each_frame(match: Match, hand: int) -> Iterator[Frame]:
    """The log is read no further than this hand's end."""
    span, state = span_of(match, hand), empty_state(match)
    shown: View = {}
    news: View = {}
    with Reading(match.pk):
        for seq, entry in paced(log.read_through(match.pk, span[0], span[-1])):
            if seq < span[0]:
                apply(state, entry)
                continue
            event = advance(state, entry)
            news |= event.public["changes"]
            if seq == span[0]:
                move = None
            elif isinstance(entry, Move):
                own = event.private[entry.seat]
                move = {name: own[name] for name in ("seat", "by", "action")}
            # The last move's frame waits for the scores.
            is_frame = seq == span[0] or isinstance(entry, Move)
            if seq == span[-1] or (is_frame and state.hand and not state.hand.is_over):
                view = _view(state, news)
                changes = {k: v for k, v in view.items() if k not in shown or shown[k] != v}
                shown, news = shown | changes, {}
                yield {"move": move, "changes": changes}


def _view(state: MatchState, news: View) -> View:
    """What may have changed, with every rack, and without the clocks and connections of the day."""
    assert state.hand
    news.pop("rack", None)
    if "fouls" in news:
        news["fouls"] = [fouls[-_FOULS_LISTED:] for fouls in news["fouls"]]
    view: View = orjson.loads(orjson.dumps(news))
    for seat in view.get("seats", ()):
        seat["state"] = "present" if seat["state"] == "offline" else seat["state"]
    board, racks = state.hand.board, state.hand.racks
    groups = [
        _groups(in_order(rack), board.indicator, opening, board.rules)
        for rack, opening in zip(racks, board.openings, strict=True)
    ]
    return view | {"racks": racks, "groups": groups, "deadline": None, "paused": False}


@lru_cache(maxsize=256)
def _groups(rack: Tiles, indicator: Tile, opening: Opening | None, rules: Rules) -> Sequence[Tiles]:
    """How the replay lays the rack out, since its player's own arrangement is not recorded."""
    if opening and opening.kind == "pairs":
        return best_pairs(rack, indicator, rules)
    return best_melds(rack, indicator).melds
