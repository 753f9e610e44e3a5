"""What each kind of log entry does to a match's state."""

from collections.abc import Callable
from typing import Any

import orjson

from game.engine.actions import parse_action
from game.engine.hand import play, start_hand
from game.engine.record import read_deal
from game.match.state import Entry, MatchState, NextDeal, Seat

_Data = dict[str, Any]


def apply(state: MatchState, entry: Entry) -> None:
    """Changes `state` by its next entry. Call it only once that entry is stored."""
    state.seq += 1
    _APPLY[entry.kind](state, entry.data)
    if entry.kind in ("start", "presence", "leave", "join", "resume"):
        _pause_or_go_on(state, entry.data["at"])


def _open(state: MatchState, data: _Data) -> None:
    state.next_deal = NextDeal(data["secret"], data["starter"])


def _nonce(state: MatchState, data: _Data) -> None:
    deal, player = state.next_deal, data["player"]
    deal.nonces[player] = data["value"]
    deal.nonces_sent[player] = deal.nonces_sent.get(player, 0) + 1


def _new_seat(holder: _Data, at: float) -> Seat:
    if "level" in holder:
        return Seat(level=holder["level"])
    return Seat(
        player=holder["player"],
        name=holder.get("name"),
        rating=holder["rating"],
        is_bot_account=holder["is_bot"],
        offline_since=at,
    )


def _start(state: MatchState, data: _Data) -> None:
    state.rated = data["rated"]
    state.seats = [_new_seat(holder, data["at"]) for holder in data["seats"]]
    state.resumed_at = data["at"]


def _deal(state: MatchState, data: _Data) -> None:
    state.hand = start_hand(read_deal(data), state.options.rules)
    state.hand_number += 1
    state.starter, state.proof, state.drawn = data["starter"], data["proof"], None
    state.moved_seq = state.seq
    state.clock_since = state.moved_at = data["at"]
    _open(state, data["next"])
    for seat, timeouts in zip(state.seats, data["timeouts"], strict=True):
        seat.ready, seat.timeouts = False, timeouts


def _move(state: MatchState, data: _Data) -> None:
    before, action = state.running_hand(), parse_action(data["action"])
    state.hand = play(before, data["seat"], action)
    state.moved_seq, state.moved_at = state.seq, data["at"]
    if action.do == "draw":
        state.drawn = before.stock[0]
    elif action.do == "discard":
        state.drawn, state.clock_since = None, data["at"]
        seat = state.seats[data["seat"]]
        seat.timeouts = seat.timeouts + 1 if data["by"] == "clock" else 0


def _hand_end(state: MatchState, data: _Data) -> None:
    state.sheet.append(data["scores"])
    state.results.append(orjson.dumps(data["result"]))


def _match_end(state: MatchState, data: _Data) -> None:
    state.outcome = data["outcome"]
    state.paused_since = None


def _ready(state: MatchState, data: _Data) -> None:
    state.seats[data["seat"]].ready = True


def _presence(state: MatchState, data: _Data) -> None:
    seat = state.seats[data["seat"]]
    seat.servers = tuple(server for server in seat.servers if server != data["server"])
    if data["online"]:
        seat.servers += (data["server"],)
    seat.offline_since = None if seat.servers else data["at"]


def _away(state: MatchState, data: _Data) -> None:
    state.seats[data["seat"]].away_since = data["since"]


def _back(state: MatchState, data: _Data) -> None:
    seat = state.seats[data["seat"]]
    seat.away_since, seat.timeouts = None, 0


def _leave(state: MatchState, data: _Data) -> None:
    state.seats[data["seat"]] = Seat()
    state.departed += (data["player"],)


def _join(state: MatchState, data: _Data) -> None:
    state.seats[data["seat"]] = _new_seat(data, data["at"])


def _resume(state: MatchState, data: _Data) -> None:
    at = state.resumed_at = state.clock_since = state.moved_at = data["at"]
    state.paused_since = None
    for seat in state.people:
        seat.servers = tuple(server for server in seat.servers if server in data["servers"])
        seat.offline_since = None if seat.servers else at
        seat.away_since = None if seat.away_since is None else at


def _pause_or_go_on(state: MatchState, at: float) -> None:
    """A match whose people all lost their connections together waits until one of them is back."""
    people = state.people
    if state.paused_since is not None:
        awaited = [seat for seat in people if seat.is_awaited]
        if len(awaited) < 2 or any(seat.servers for seat in awaited):
            _move_clocks_on(state, at - state.paused_since, at)
            state.paused_since = None
    if state.paused_since is None and _are_lost_together(people, state.options.pace.stand_in):
        state.paused_since = at
        for seat in people:
            seat.is_awaited = True
    for seat in people:
        seat.is_awaited = seat.is_awaited and not seat.servers


def _are_lost_together(people: list[Seat], within: float) -> bool:
    """Who is still missing from an earlier shared outage counts as part of this one."""
    if len(people) < 2 or any(seat.servers for seat in people):
        return False
    times = [seat.offline_since or 0 for seat in people if not seat.is_awaited]
    return max(times, default=0) - min(times, default=0) <= within


def _move_clocks_on(state: MatchState, waited: float, now: float) -> None:
    """No clock runs while a match waits."""
    state.clock_since = min(now, state.clock_since + waited)
    for seat in state.people:
        if seat.offline_since is not None:
            seat.offline_since = min(now, seat.offline_since + waited)
        if seat.away_since is not None:
            seat.away_since = min(now, seat.away_since + waited)


_APPLY: dict[str, Callable[[MatchState, _Data], None]] = {
    "open": _open,
    "nonce": _nonce,
    "start": _start,
    "deal": _deal,
    "move": _move,
    "hand_end": _hand_end,
    "match_end": _match_end,
    "ready": _ready,
    "presence": _presence,
    "away": _away,
    "back": _back,
    "leave": _leave,
    "join": _join,
    "resume": _resume,
}
