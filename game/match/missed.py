"""What was played for a seat's person, and what ended without them, until they dismiss it.

It holds only what an onlooker saw too.
"""

from typing import Any, cast

from config.lib.refusal import Refusal
from game.engine.board import Board
from game.engine.refusal import Code
from game.engine.scoring import is_void
from game.match.entries import Charge, Deal, Dismiss, Entry, Missed, Move
from game.match.state import MatchState, Seat
from game.match.visible import public_action


def note_move(state: MatchState, move: Move, before: Board) -> None:
    """For a move that a stand-in or the clock has just made for a person."""
    assert state.hand
    seat, board = move.seat, state.hand.board
    action = public_action(move.action, before, board)
    item = Missed(seq=state.seq, hand=state.hand_number, kind="move", by=move.by, action=action)
    if len(board.fouls[seat]) > len(before.fouls[seat]):
        item["foul"], item["cost"] = board.fouls[seat][-1], board.edition.foul
    # Until the discard an opening can still grow, or be collected.
    if action["do"] == "discard" and not before.turn.was_open and (opened := board.openings[seat]):
        item["opening"] = opened._asdict()
    if charges := _new_charges(before, board, seat):
        item["charges"] = charges
    state.seats[seat].missed += (item,)


def note_charges(state: MatchState, before: Board) -> None:
    """For those who were absent when the move that has just been made cost them something."""
    assert state.hand
    if state.hand.board.charges is before.charges:
        return
    for number, seat in enumerate(state.seats):
        charges = _new_charges(before, state.hand.board, number)
        if charges and number != before.turn.seat and _is_absent(seat):
            seat.missed += (
                Missed(seq=state.seq, hand=state.hand_number, kind="charge", charges=charges),
            )


def _new_charges(before: Board, board: Board, seat: int) -> list[Charge]:
    added = () if is_void(board) else board.charges[len(before.charges) :]
    return [cast(Charge, charge._asdict()) for charge in added if charge.seat == seat]


def note_hand_end(state: MatchState, scores: list[int]) -> None:
    for seat, score in zip(state.seats, scores, strict=True):
        if _is_absent(seat):
            seat.missed += (
                Missed(seq=state.seq, hand=state.hand_number, kind="hand_end", score=score),
            )


def note_match_end(state: MatchState) -> None:
    for seat in filter(_is_absent, state.seats):
        seat.missed += (Missed(seq=state.seq, hand=state.hand_number, kind="match_end"),)


def _is_absent(seat: Seat) -> bool:
    """A turn that timed out counts, since a dead connection looks open for a while."""
    is_there = seat.servers and seat.away_since is None and not seat.timeouts
    return seat.player is not None and not is_there


def of_last_hand(state: MatchState) -> list[list[Missed]] | None:
    """For the next deal's entry, since loading passes over the moves that it came from."""
    hand = state.hand_number
    items = [[item for item in seat.missed if item["hand"] == hand] for seat in state.seats]
    return items if any(items) else None


def restore_last_hand(state: MatchState, deal: Deal) -> None:
    hand = state.hand_number
    for number, seat in enumerate(state.seats):
        older = [item for item in seat.missed if item["hand"] < hand]
        seat.missed = (*older, *(deal.missed[number] if deal.missed else ()))


def dismiss(state: MatchState, player: int | None, message: dict[str, Any]) -> list[Entry]:
    """Only as far as its sender has seen, and also once the match is over."""
    seat, seq = state.seat_of(player), message.get("seq")
    if seat is None:
        raise Refusal("not_seated")
    if type(seq) is not int:
        raise Refusal(Code.MALFORMED, field="seq")
    seen = [item["seq"] for item in state.seats[seat].missed if item["seq"] <= seq]
    return [Dismiss(seat, seen[-1])] if seen else []
