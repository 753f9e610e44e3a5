"""What the lobby may do to a match. Each raises a Refusal if the match does not allow it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from secrets import choice

from django.db import transaction
from django.db.models import QuerySet

from config.lib import site_time
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from config.lib.retry import attempts
from game.engine.board import SEATS
from game.engine.deal import new_secret
from game.live import parking, topics
from game.live.heartbeat import heartbeat
from game.match import seating
from game.match.dealing import first_entry
from game.match.entries import Entry, Open
from game.match.options import MatchOptions
from game.match.state import MatchState
from game.match.transitions import apply
from game.storage import log
from game.storage.loading import load
from game.storage.models import Match, Server, SharedDeals
from game.storage.unreadable import Reading, Unreadable
from ratings.accounts.models import Player


@transaction.atomic
def new_match(
    options: MatchOptions,
    warm_up_of: Player | None = None,
    occasion: str = "",
    deals: SharedDeals | None = None,
) -> Match:
    """One with an occasion is private, so that no list shows it."""
    if deals and (len(deals.secrets) != options.hands or options.rules.four_pairs_void):
        raise ValueError("shared deals are exactly the match's hands")
    match = Match(warm_up_of=warm_up_of, occasion=occasion, deals=deals)
    match.options = options._replace(private=True) if occasion else options
    match.save()
    opening = Open(deals.secrets[0], deals.starter) if deals else first_entry()
    log.insert([log.Append(match.pk, 0, [opening])])
    return match


def share_deals(hands: int) -> SharedDeals:
    """They are sealed, until whoever asked for them clears `is_sealed`."""
    secrets = [new_secret() for _hand in range(hands)]
    return SharedDeals.objects.create(secrets=secrets, starter=choice(SEATS))


def lock_match(match: Match) -> Match:
    """The match as it is now, locked until the transaction ends."""
    return log.lock(match.pk)


@transaction.atomic
def start_match(
    match: Match,
    seats: Sequence[Player | str],
    may_be_rated: bool = True,
    chosen_by: Collection[int] = (),
) -> None:
    """A string among the four seats is a bot's level. `chosen_by` chose or opened the table."""
    holders = [seat if isinstance(seat, str) else _person(seat) for seat in seats]
    # The lobby seats no guest where a rating could move. This holds whoever else calls.
    has_guest = any(isinstance(seat, Player) and seat.is_guest for seat in seats)
    may_be_rated = may_be_rated and match.options.may_be_rated and not has_guest
    terms = may_be_rated, match.options.open_bots
    _change(match, lambda state: seating.start(state, holders, site_time.now(), *terms))
    match.participants.filter(player__in=chosen_by).update(chose_table=True)
    # Outside a serving process this finds no keeper, and some server's sweep takes the match.
    keeper = Server.objects.filter(pk=heartbeat.server_id).values("pk")
    Match.objects.filter(pk=match.pk).update(keeper=keeper)
    bus.announce(topics.keeper(heartbeat.server_id), {"match": match.pk})


@transaction.atomic
def leave_match(match: Match, player: Player) -> None:
    """Nobody flees from a match that cannot be played: leaving that gives it up."""
    with suppress(Unreadable):
        if not lock_match(match).is_parked:
            _change(match, lambda state: seating.leave(state, player.pk, site_time.now()))
            return
    parking.park(match.pk)
    give_up_match(match, player)


@transaction.atomic
def give_up_match(match: Match, player: Player) -> None:
    """Makes a parked match void, at no cost to anyone."""
    current = lock_match(match)
    if current.ended_at:
        raise Refusal("match_over")
    if not match.participants.filter(player=player, left=False).exists():
        raise Refusal("not_seated")
    parking.give_up(current)
    match.refresh_from_db()


@transaction.atomic
def void_match(match: Match) -> None:
    """Ends it at no cost to anyone, if it is still running."""
    current = lock_match(match)
    if current.status != Match.Status.RUNNING:
        return
    with suppress(Unreadable):
        if not current.is_parked:
            _change(match, lambda state: [] if state.outcome else seating.void(site_time.now()))
            return
    parking.park(match.pk)
    parking.give_up(lock_match(match))


def join_match(match: Match, player: Player, seat: int) -> None:
    if player.is_guest and Match.objects.filter(pk=match.pk, rated=True).exists():
        raise Refusal("account_needed")
    _change(match, lambda state: seating.join(state, _person(player), seat, site_time.now()))


@transaction.atomic
def discard_match(match: Match) -> None:
    """Deletes a match that never started."""
    current = lock_match(match)
    if current.started_at:
        raise Refusal("already_started")
    bus.announce(topics.match(match.pk), {"discarded": True})
    current.delete()


@transaction.atomic
def discard_warm_ups(among: QuerySet[Match]) -> None:
    """Deletes them in any stage."""
    # A stronger lock than `lock_match`: a move that slipped in would be left without its match.
    for match in among.exclude(warm_up_of=None).select_for_update(of=["self"]).order_by("pk"):
        bus.announce(topics.match(match.pk), {"discarded": True})
        match.delete()


def _person(player: Player) -> seating.Person:
    return seating.Person(player.pk, player.rating, player.is_bot)


@transaction.atomic
def _change(match: Match, decide: Callable[[MatchState], list[Entry]]) -> None:
    current = lock_match(match)
    if current.is_parked:
        raise Refusal("parked")
    state = load(current)
    for attempt in attempts():
        with attempt:
            log.append(log.Append(match.pk, state.seq, decide(state)))
            bus.announce(topics.match(match.pk), {"after": state.seq})
            match.refresh_from_db()
            return
        with Reading(match.pk):
            for entry in log.read_after(match.pk, state.seq):
                apply(state, entry)
