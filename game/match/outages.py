"""When a match waits for people who have all lost their connections, and when it goes on."""

from game.match.state import MatchState, Seat


def pause_or_go_on(state: MatchState, at: float) -> None:
    """A match whose people all lost their connections together waits until one of them is back."""
    if state.options.goes_on_regardless:
        return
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
    # It stays so through the wait, or a spare account could fill the seat to make the match void.
    has_fled_seat = state.rated and len(people) < len(state.seats)
    state.plays_out = state.paused_since is not None and (state.plays_out or has_fled_seat)


def _are_lost_together(people: list[Seat], within: float) -> bool:
    """Who is still missing from an earlier shared outage counts as part of this one."""
    if len(people) < 2 or any(seat.servers for seat in people):
        return False
    if all(seat.is_played_out for seat in people):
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
