"""The bounds on how much one player can make a match's log grow."""

from game.match.state import MatchState, Seat

ACTIONS_A_TURN = 200
# With the other kinds refused, the rules allow each of these only once more.
_LEAD_TO_THE_END = ("collect", "give_back", "draw", "discard")

DROPS_AT_ONCE = 10


def is_beyond_turn(state: MatchState, do: str) -> bool:
    """Whether the turn has had too many actions for one more of this kind."""
    return state.turn_actions >= ACTIONS_A_TURN and do not in _LEAD_TO_THE_END


def count_drop(state: MatchState, seat: Seat, at: float) -> None:
    seat.drops_rest_at = max(seat.drops_rest_at, at) + _seconds_a_drop(state)


def may_log_drop(state: MatchState, seat: Seat, now: float) -> bool:
    """While it may not, the log goes on saying "online", so a return needs no entry either."""
    return seat.drops_rest_at - now <= (DROPS_AT_ONCE - 1) * _seconds_a_drop(state)


def _seconds_a_drop(state: MatchState) -> float:
    """This is also the most by which a stand-in can come late."""
    return state.options.pace.stand_in / 2
