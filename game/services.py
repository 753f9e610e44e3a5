"""What the lobby may do to a match. Each raises a Refusal if the match does not allow it."""

import time
from collections.abc import Callable, Sequence

from django.db import IntegrityError, transaction

from config.lib.realtime import bus
from config.lib.refusal import Refusal
from game.live import topics
from game.live.heartbeat import heartbeat
from game.match import seating
from game.match.dealing import first_entry
from game.match.options import MatchOptions
from game.match.state import Entry, MatchState
from game.match.transitions import apply
from game.storage import log
from game.storage.models import Match, Server
from ratings.accounts.models import Player

_ATTEMPTS = 20


@transaction.atomic
def new_match(options: MatchOptions) -> Match:
    match = Match()
    match.options = options
    match.save()
    log.insert([log.Append(match.pk, 0, [first_entry()])])
    return match


def lock_match(match: Match) -> Match:
    """The match as it is now, locked until the transaction ends."""
    return log.lock(match.pk)


@transaction.atomic
def start_match(match: Match, seats: Sequence[Player | str]) -> None:
    """A string among the four seats is a bot's level."""
    holders = [seat if isinstance(seat, str) else _person(seat) for seat in seats]
    _change(match, lambda state: seating.start(state, holders, time.time()))
    # Outside a serving process this finds no keeper, and some server's sweep takes the match.
    keeper = Server.objects.filter(pk=heartbeat.server_id).values("pk")
    Match.objects.filter(pk=match.pk).update(keeper=keeper)
    bus.announce(topics.keeper(heartbeat.server_id), {"match": match.pk})


def leave_match(match: Match, player: Player) -> None:
    _change(match, lambda state: seating.leave(state, player.pk, time.time()))


def join_match(match: Match, player: Player, seat: int) -> None:
    _change(match, lambda state: seating.join(state, _person(player), seat, time.time()))


@transaction.atomic
def discard_match(match: Match) -> None:
    """Deletes a match that never started."""
    current = lock_match(match)
    if current.started_at:
        raise Refusal("already_started")
    bus.announce(topics.match(match.pk), {"discarded": True})
    current.delete()


def _person(player: Player) -> seating.Person:
    return seating.Person(player.pk, player.rating, player.is_bot)


@transaction.atomic
def _change(match: Match, decide: Callable[[MatchState], list[Entry]]) -> None:
    state = log.load(lock_match(match))
    for _ in range(_ATTEMPTS):
        entries = decide(state)
        try:
            log.append(log.Append(match.pk, state.seq, entries))
        except IntegrityError:
            for entry in log.read_after(match.pk, state.seq):
                apply(state, entry)
        else:
            bus.announce(topics.match(match.pk), {"after": state.seq})
            match.refresh_from_db()
            return
    raise Refusal("not_stored")
