"""Snapshots and events, as docs/protocol.md describes them. Nothing of an entry passes unasked."""

from typing import Any, NamedTuple

from game.engine.board import SEATS, Board
from game.engine.deal import commitment_to
from game.match.state import Entry, MatchState
from game.match.transitions import apply
from game.match.visible import board_changes, public_view, rack_view, seats_view

Message = dict[str, Any]


class Event(NamedTuple):
    public: Message
    private: dict[int, Message]  # for the seats that may know more


def snapshot(state: MatchState, player: int | None, seat: int | None, now: float) -> Message:
    return {
        "type": "snapshot",
        "seq": state.seq,
        "seat": seat,
        "match": state.options.code if state.hand else None,
        "view": public_view(state) | {"rack": rack_view(state, seat)} if state.hand else None,
        **_next_deal(state),
        "nonce": state.next_deal.nonces.get(player, "") if player else "",
        "now": now,
    }


def advance(state: MatchState, entry: Entry) -> Event:
    """Applies a stored entry, and returns what the sockets are told of it."""
    before = state.hand
    apply(state, entry)
    kind, data = entry
    event: Message = {"type": "event", "seq": state.seq, "kind": kind, "changes": {}}
    if kind == "move" and before:
        return _move_event(state, event, data, before.board)
    if kind == "deal":
        view = public_view(state)
        event |= {**_next_deal(state), "changes": view | {"rack": ()}}
        racks = {seat: {"changes": view | {"rack": rack_view(state, seat)}} for seat in SEATS}
        return Event(event, {seat: event | rack for seat, rack in racks.items()})
    if kind == "nonce":
        event["seat"] = state.seat_of(data["player"])
    elif kind == "start":
        event["match"] = state.options.code
    elif kind in ("hand_end", "match_end"):
        event["changes"] = public_view(state)
    else:
        event |= {"seat": data.get("seat"), "changes": seats_view(state)}
    return Event(event, {})


def _move_event(state: MatchState, event: Message, data: Message, before: Board) -> Event:
    assert state.hand
    seat, action, board = data["seat"], data["action"], state.hand.board
    if action["do"] in ("take", "give_back"):
        action = action | {"tile": board.turn.taken or before.turn.taken}
    changes = board_changes(before, board)
    changes["deadline"] = state.deadline
    if state.hand.is_over:
        # The `hand_end` that follows brings this phase together with the scores.
        changes["phase"] = before.turn.phase
    event |= {"seat": seat, "by": data["by"], "action": action, "changes": changes}
    own = event | {"changes": changes | {"rack": rack_view(state, seat)}}
    if action["do"] == "draw":
        own["action"] = action | {"tile": state.drawn}
    return Event(event, {seat: own})


def _next_deal(state: MatchState) -> Message:
    deal = state.next_deal
    return {"commitment": commitment_to(deal.secret), "starter": deal.starter}
