"""What each kind of log entry does to a match's state."""

from collections.abc import Callable
from typing import Any, cast

import orjson

from game.bots import LEVELS
from game.engine.actions import parse_action
from game.engine.hand import play_again, start_hand
from game.engine.record import read_deal
from game.engine.rules import Edition
from game.match import entries, missed
from game.match.bounds import count_drop
from game.match.entries import Entry, Holder
from game.match.outages import pause_or_go_on
from game.match.state import Departure, MatchState, NextDeal, Seat
from game.match.upgrades import FromNewerRelease

# After each of these, the match may have to wait for its people, or stop waiting.
_CHANGE_WHO_IS_THERE = entries.Start, entries.Presence, entries.Leave, entries.Join, entries.Resume


def apply(state: MatchState, entry: Entry) -> None:
    """Changes `state` by its next entry. Call it only once that entry is stored."""
    state.seq += 1
    _APPLY[type(entry)](state, entry)
    if isinstance(entry, _CHANGE_WHO_IS_THERE):
        pause_or_go_on(state, entry.at)


def _open(state: MatchState, entry: entries.Open) -> None:
    state.next_deal = NextDeal(entry.secret, entry.starter)


def _nonce(state: MatchState, entry: entries.Nonce) -> None:
    deal, player = state.next_deal, entry.player
    deal.nonces[player] = entry.value
    deal.nonces_sent[player] = deal.nonces_sent.get(player, 0) + 1


def _new_seat(holder: Holder, at: float) -> Seat:
    if "level" in holder:
        if holder["level"] not in LEVELS:
            raise FromNewerRelease
        return Seat(level=holder["level"])
    return Seat(
        player=holder["player"],
        name=holder.get("name"),
        rating=holder["rating"],
        is_bot_account=holder["is_bot"],
        is_guest=holder.get("is_guest", False),
        is_staff=holder.get("is_staff", False),
        offline_since=at,
    )


def _start(state: MatchState, entry: entries.Start) -> None:
    state.rated, state.open_bots = entry.rated, bool(entry.open_bots)
    state.seats = [_new_seat(holder, entry.at) for holder in entry.seats]
    has_bot = any(seat.level or seat.is_bot_account for seat in state.seats)
    state.friendly = state.options.friendly and not has_bot
    state.resumed_at = entry.at


def _deal(state: MatchState, entry: entries.Deal) -> None:
    edition = Edition(entry.rules_version, **entry.numbers)
    state.hand = start_hand(read_deal(entry.data), state.options.rules, edition)
    missed.restore_last_hand(state, entry)
    state.hand_number += 1
    state.starter, state.proof, state.drawn = entry.starter, entry.proof, None
    state.moved_seq, state.turn_actions = state.seq, 0
    state.clock_since = state.moved_at = entry.at
    state.next_deal = NextDeal(**entry.next)
    for seat, timeouts in zip(state.seats, entry.timeouts, strict=True):
        seat.ready, seat.timeouts = False, timeouts
    _excuse(state, entry.excused or [])


def _excuse(state: MatchState, seats: list[int]) -> None:
    for number, seat in enumerate(state.seats):
        seat.is_excused = number in seats


def _move(state: MatchState, entry: entries.Move) -> None:
    before, foreseen, state.foreseen = state.running_hand(), state.foreseen, None
    if foreseen and foreseen.entry is entry and foreseen.before is before:
        action, state.hand = foreseen.action, foreseen.after
    else:
        action = parse_action(entry.action)
        state.hand = play_again(before, entry.seat, action)
    state.moved_seq, state.moved_at = state.seq, entry.at
    state.turn_actions += 1
    seat = state.seats[entry.seat]
    if entry.by == "player":
        seat.is_excused = False
    elif seat.player is not None:
        missed.note_move(state, entry, before.board)
    missed.note_charges(state, before.board)
    if action.do == "draw":
        state.drawn = before.stock[0]
    elif action.do == "discard":
        state.drawn, state.clock_since, state.turn_actions = None, entry.at, 0
        seat.timeouts = seat.timeouts + 1 if entry.by == "clock" else 0


def _hand_end(state: MatchState, entry: entries.HandEnd) -> None:
    state.sheet.append(entry.scores)
    state.sheet_names.append([seat.name for seat in state.seats])
    state.results.append(orjson.dumps(entry.result))
    state.void_hands += entry.result.get("void", False)
    missed.note_hand_end(state, entry.scores)


def _match_end(state: MatchState, entry: entries.MatchEnd) -> None:
    missed.note_match_end(state)
    state.outcome = entry.outcome
    state.paused_since = None


def _ready(state: MatchState, entry: entries.Ready) -> None:
    state.seats[entry.seat].ready = True


def _presence(state: MatchState, entry: entries.Presence) -> None:
    seat = state.seats[entry.seat]
    seat.servers = tuple(server for server in seat.servers if server != entry.server)
    if entry.online:
        seat.servers += (entry.server,)
    else:
        count_drop(state, seat, entry.at)
    seat.offline_since = None if seat.servers else entry.at


def _away(state: MatchState, entry: entries.Away) -> None:
    seat = state.seats[entry.seat]
    seat.away_since, seat.is_played_out = entry.since, bool(entry.to_the_end)


def _back(state: MatchState, entry: entries.Back) -> None:
    seat = state.seats[entry.seat]
    seat.away_since, seat.timeouts, seat.is_played_out = None, 0, False


def _dismiss(state: MatchState, entry: entries.Dismiss) -> None:
    seat = state.seats[entry.seat]
    seat.missed = tuple(item for item in seat.missed if item["seq"] > entry.through)


def _leave(state: MatchState, entry: entries.Leave) -> None:
    due = state.leaves_at(state.seats[entry.seat])
    cost, by_absence = state.leaving_cost(entry.is_excused), due is not None and due <= entry.at
    state.departed += (entry.player,)
    state.departures[entry.player] = Departure(entry.seat, cost, by_absence)
    state.seats[entry.seat] = Seat()


def _join(state: MatchState, entry: entries.Join) -> None:
    state.seats[entry.seat] = _new_seat(cast(Holder, entry.data), entry.at)


def _resume(state: MatchState, entry: entries.Resume) -> None:
    at = state.resumed_at = state.clock_since = state.moved_at = entry.at
    state.paused_since = None
    for seat in state.people:
        seat.servers = tuple(server for server in seat.servers if server in entry.servers)
        seat.offline_since = None if seat.servers else at
        seat.away_since = None if seat.away_since is None else at
        seat.drops_rest_at = 0
    if entry.excused:
        _excuse(state, entry.excused)


_APPLY: dict[type[Entry], Callable[[MatchState, Any], None]] = {
    entries.Open: _open,
    entries.Nonce: _nonce,
    entries.Start: _start,
    entries.Deal: _deal,
    entries.Move: _move,
    entries.HandEnd: _hand_end,
    entries.MatchEnd: _match_end,
    entries.Ready: _ready,
    entries.Presence: _presence,
    entries.Away: _away,
    entries.Back: _back,
    entries.Dismiss: _dismiss,
    entries.Leave: _leave,
    entries.Join: _join,
    entries.Resume: _resume,
}
