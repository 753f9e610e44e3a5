"""The entries for a move, by a person, a bot or the clock."""

from collections.abc import Sequence
from typing import Any

from config.lib.refusal import Refusal
from game.engine.actions import Action, action_json, parse_action
from game.engine.hand import Hand, play
from game.engine.refusal import Code
from game.engine.timeout import rest_of_turn
from game.match.bounds import ACTIONS_A_TURN, is_beyond_turn
from game.match.ending import ending
from game.match.entries import Away, Entry, Move, Mover
from game.match.seating import come_back
from game.match.state import Foreseen, MatchState

TIMEOUTS_TO_ABSENCE = 3


def play_message(
    state: MatchState, player: int | None, message: dict[str, Any], now: float
) -> list[Entry]:
    """A person's move, as their socket sent it."""
    seq = message.get("seq")
    if type(seq) is int and not state.moved_seq <= seq <= state.seq:
        raise Refusal("stale")
    action = parse_action(message)
    if type(seq) is not int:
        raise Refusal(Code.MALFORMED, field="seq")
    seat = state.held_seat(player)
    hand = state.running_hand()
    if seat == hand.board.turn.seat and is_beyond_turn(state, action.do):
        raise Refusal("too_many_actions", most=ACTIONS_A_TURN)
    after, entries = play_action(state, hand, action, seat, "player", now)
    state.foreseen = Foreseen(entries[0], action, hand, after)
    return come_back(state, player) + entries


def play_action(
    state: MatchState, hand: Hand, action: Action, seat: int, by: Mover, now: float
) -> tuple[Hand, list[Entry]]:
    """The one way in which a hand moves on."""
    hand = play(hand, seat, action)
    entries: list[Entry] = [Move(now, seat, by, action_json(action))]
    return hand, entries + ending(state, hand, now) if hand.is_over else entries


def time_out(state: MatchState, now: float, planned: Sequence[Action] = ()) -> list[Entry]:
    """Completes the turn at the least cost to its player. `planned` is its `rest_of_turn`."""
    hand = state.running_hand()
    seat = hand.board.turn.seat
    entries: list[Entry] = []
    holder = state.seats[seat]
    if holder.bot is None and holder.timeouts + 1 >= TIMEOUTS_TO_ABSENCE:
        entries.append(Away(seat, now))
    for action in planned or rest_of_turn(hand, state.drawn):
        hand, played = play_action(state, hand, action, seat, "clock", now)
        entries += played
    return entries
