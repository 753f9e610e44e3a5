"""Snapshots and events, as docs/protocol.md describes them. Nothing of an entry passes unasked."""

from typing import Any, NamedTuple

from game.engine.board import SEATS, Board
from game.engine.charges import costs_of
from game.engine.deal import commitment_to
from game.match.entries import Deal, Entry, HandEnd, MatchEnd, Move, Nonce, Start
from game.match.state import MatchState
from game.match.transitions import apply
from game.match.visible import (
    View,
    board_changes,
    own_view,
    public_action,
    public_view,
    rack_view,
    seats_view,
    turn_bound,
)

Message = dict[str, Any]


class Event(NamedTuple):
    public: Message
    private: dict[int, Message]  # for the seats that may know more


def snapshot(
    state: MatchState, player: int | None, seat: int | None, now: float, view: View | None = None
) -> Message:
    """`view` is the state's `public_view`, if the caller has it."""
    view = (view or public_view(state)) | {"rack": rack_view(state, seat)} if state.hand else None
    pace, departure = state.options.pace, state.departures.get(player or 0)
    return {
        "type": "snapshot",
        "seq": state.seq,
        "seat": seat,
        "match": state.options.code if state.hand else None,
        "view": view,
        **_next_deal(state),
        "nonce": state.next_deal.nonces.get(player, "") if player else "",
        "now": now,
        "own": own_view(state, state.seats[seat]) if seat is not None and state.seats else None,
        "left": departure and departure._asdict(),
        "absence": {"stand_in": pace.stand_in, "limit": pace.absence},
    }


def advance(state: MatchState, entry: Entry) -> Event:
    """Applies a stored entry, and returns what the sockets are told of it."""
    if isinstance(entry, Move):
        holder = state.seats[entry.seat]
        is_plain = holder.player is None or (entry.by == "player" and not holder.is_excused)
        may_charge_others = entry.action["do"] == "discard" and costs_of(state.options.rules)
        if is_plain and not may_charge_others:
            return _apply(state, entry)  # Nearly every entry, and it changes no `own`.
    before = dict(enumerate(own_view(state, holder) for holder in state.seats))
    event = _apply(state, entry)
    for seat, holder in enumerate(state.seats):
        if (own := own_view(state, holder)) != before.get(seat):
            event.private[seat] = event.private.get(seat, event.public) | {"own": own}
    return event


def _apply(state: MatchState, entry: Entry) -> Event:
    before = state.hand
    apply(state, entry)
    event: Message = {"type": "event", "seq": state.seq, "kind": entry.kind, "changes": {}}
    if isinstance(entry, Move) and before:
        return _move_event(state, event, entry, before.board)
    if isinstance(entry, Deal):
        view = public_view(state)
        event |= {**_next_deal(state), "changes": view | {"rack": ()}}
        racks = {seat: {"changes": view | {"rack": rack_view(state, seat)}} for seat in SEATS}
        return Event(event, {seat: event | rack for seat, rack in racks.items()})
    if isinstance(entry, Nonce):
        event["seat"] = state.seat_of(entry.player)
    elif isinstance(entry, Start):
        event["match"] = state.options.code
    elif isinstance(entry, HandEnd | MatchEnd):
        event["changes"] = public_view(state)
    else:
        event |= {"seat": getattr(entry, "seat", None), "changes": seats_view(state)}
    return Event(event, {})


def _move_event(state: MatchState, event: Message, move: Move, before: Board) -> Event:
    assert state.hand
    seat, board = move.seat, state.hand.board
    action = public_action(move.action, before, board)
    changes = board_changes(before, board)
    changes |= turn_bound(state)
    changes["deadline"] = state.deadline
    if state.hand.is_over:
        # The `hand_end` that follows brings this phase together with the scores.
        changes["phase"] = before.turn.phase
    event |= {"seat": seat, "by": move.by, "action": action, "changes": changes}
    own = event | {"changes": changes | {"rack": rack_view(state, seat)}}
    if action["do"] == "draw":
        own["action"] = action | {"tile": state.drawn}
    return Event(event, {seat: own})


def _next_deal(state: MatchState) -> Message:
    deal = state.next_deal
    return {"commitment": commitment_to(deal.secret), "starter": deal.starter}
