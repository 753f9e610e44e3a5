"""The entries for who holds a seat: the start, connections, leaving and substitutes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from config.lib.refusal import Refusal
from game.match.bounds import may_log_drop
from game.match.dealing import deal_entry
from game.match.entries import (
    Away,
    Back,
    Entry,
    Holder,
    Join,
    Leave,
    MatchEnd,
    Outcome,
    Presence,
    Resume,
    Start,
)
from game.match.occasions import CONTESTS
from game.match.options import is_rated
from game.match.state import MatchState

_AHEAD_SECONDS = 5  # by which another server's time may lead


class Person(NamedTuple):
    """The log holds no name, so that deleting an account leaves nothing of it there."""

    player: int
    rating: int
    is_bot: bool


def start(
    state: MatchState,
    holders: Sequence[Person | str],
    now: float,
    may_be_rated: bool = True,
    open_bots: bool = False,
) -> list[Entry]:
    """A string among the four holders is a bot's level."""
    if state.seats:
        raise Refusal("already_started")
    if state.options.occasion and any(isinstance(h, Person) and h.is_bot for h in holders):
        raise Refusal("people_only")
    seats = [
        Holder(level=h)
        if isinstance(h, str)
        else Holder(player=h.player, rating=h.rating, is_bot=h.is_bot)
        for h in holders
    ]
    rated = may_be_rated and is_rated(isinstance(h, str) or h.is_bot for h in holders)
    players = [holder.player if isinstance(holder, Person) else None for holder in holders]
    return [Start(now, rated, seats, open_bots or None), deal_entry(state, players, now)]


def leave(state: MatchState, player: int | None, now: float) -> list[Entry]:
    seat = state.held_seat(player)
    assert player is not None
    entries: list[Entry] = [Leave(now, seat, player, state.seats[seat].is_excused or None)]
    is_deserted = len(state.people) == 1 and not state.options.goes_on_regardless
    return entries + void(now) if is_deserted else entries


def void(now: float) -> list[Entry]:
    return [MatchEnd(now, Outcome(void=True, places=None, changes=None))]


def end_wait(state: MatchState, now: float) -> list[Entry]:
    """Nobody has come back from a shared outage."""
    if not state.plays_out:
        return void(now)
    missing = [number for number, seat in enumerate(state.seats) if seat.is_awaited]
    servers = {server for seat in state.seats for server in seat.servers}
    return [*(Away(seat, now, to_the_end=True) for seat in missing), Resume(now, sorted(servers))]


def join(state: MatchState, person: Person, seat: int, now: float) -> list[Entry]:
    state.running_hand()
    if state.seat_of(person.player) is not None:
        raise Refusal("already_seated")
    if state.options.occasion in CONTESTS:
        raise Refusal("no_substitutes")
    if state.options.occasion and person.is_bot:
        raise Refusal("people_only")
    # Also in practice, or one could look at a rack and come back to play against it.
    if person.player in state.departed:
        raise Refusal("left_match")
    if person.is_bot and state.rated:
        raise Refusal("bot_in_rated_match")
    if not state.may_be_taken(seat, person.is_bot):
        raise Refusal("seat_taken")
    return [Join(now, seat, *person)]


def come_back(state: MatchState, player: int | None) -> list[Entry]:
    seat = state.held_seat(player)
    return [] if state.seats[seat].away_since is None else [Back(seat)]


def presence(
    state: MatchState, server: int, connected: Collection[int | None], now: float
) -> list[Entry]:
    """Brings the log in line with the players who have a socket on one server."""
    entries: list[Entry] = []
    for number, seat in enumerate(state.seats if state.is_running else ()):
        online = seat.player is not None and seat.player in connected
        if online != (server in seat.servers) and (online or may_log_drop(state, seat, now)):
            entries.append(Presence(now, number, server, online))
            if online:
                entries += come_back(state, seat.player)
    return entries


def resume(state: MatchState, servers: Collection[int], up_since: float, now: float) -> list[Entry]:
    """Starts every clock anew if the service has been down since, or a player's server is dead.

    Clocks that started in the future are from before time was set back.
    """
    newest = max(servers)
    # A higher number than any that we know is a server that has only just started.
    known = {server for seat in state.seats for server in seat.servers}
    alive = [server for server in known if server in servers or server > newest]
    is_unbroken = up_since <= state.resumed_at <= max(now, up_since) + _AHEAD_SECONDS
    if not state.is_running or (is_unbroken and len(alive) == len(known)):
        return []
    return [Resume(max(now, up_since), alive)]


def unpark(state: MatchState, now: float) -> Resume:
    """Nobody can be expected to have waited, so all are excused until they move again."""
    people = [number for number, seat in enumerate(state.seats) if seat.player is not None]
    # Every socket was closed and nothing could say so, hence no server has a player.
    return Resume(now, servers=[], excused=people)
