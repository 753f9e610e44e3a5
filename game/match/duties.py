"""What a match does by itself when its time comes."""

from typing import Literal, NamedTuple

from game.match import seating
from game.match.dealing import deal_entry
from game.match.entries import Away, Entry
from game.match.playing import time_out
from game.match.state import MatchState


class Duty(NamedTuple):
    due: float
    kind: Literal["bot", "time_out", "deal", "stand_in", "leave", "void"]
    seat: int = 0


def next_duty(state: MatchState) -> Duty | None:
    if state.hand is None or state.outcome:
        return None
    pace, deadline = state.options.pace, state.deadline
    turn = state.hand.board.turn.seat
    if state.paused_since is not None:
        return Duty(state.paused_since + pace.absence, "void")
    if deadline is None:  # It has no clock, and a single hand.
        return Duty(state.moved_at + pace.bot, "bot", turn) if state.seats[turn].bot else None
    if state.hand.is_over:
        readiness = [seat.ready for seat in state.seats if seat.bot is None]
        duty = Duty(0 if readiness and all(readiness) else deadline, "deal")
    elif state.seats[turn].bot:
        duty = Duty(state.moved_at + pace.bot, "bot", turn)
    else:
        duty = Duty(deadline, "time_out", turn)
    for number, seat in enumerate(state.seats):
        if seat.away_since is not None:
            if (leaves_at := state.leaves_at(seat)) is not None:
                duty = min(duty, Duty(leaves_at, "leave", number))
        elif seat.offline_since is not None:
            duty = min(duty, Duty(seat.offline_since + pace.stand_in, "stand_in", number))
    return duty


def carry_out(state: MatchState, duty: Duty, now: float) -> list[Entry]:
    """A bot's duty comes here only if the bot failed, and is then done as on a timeout."""
    seat = state.seats[duty.seat]
    match duty.kind:
        case "time_out" | "bot":
            return time_out(state, now)
        case "deal":
            return [deal_entry(state, [holder.player for holder in state.seats], now)]
        case "stand_in":
            return [Away(duty.seat, now if seat.offline_since is None else seat.offline_since)]
        case "leave":
            return seating.leave(state, seat.player, now)
        case "void":
            return seating.end_wait(state, now)
