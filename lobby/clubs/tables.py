"""A club's tables, and the one button that seats a member at one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from config.lib.locks import lock_until_commit, retry_deadlocks
from config.lib.refusal import Refusal
from game.match.options import MatchOptions
from game.storage.models import Match
from lobby.clubs.access import check_member
from lobby.clubs.models import Club
from lobby.friends.relations import kept_apart_from
from lobby.tables import seating
from lobby.tables.changes import table_of
from lobby.tables.models import Table
from ratings.accounts.models import Player


def live_tables(club: Club) -> QuerySet[Table]:
    live = (Match.Status.WAITING, Match.Status.RUNNING)
    return club.tables.filter(match__status__in=live).select_related("match").order_by("pk")


def waiting_tables(club: Club) -> QuerySet[Table]:
    return live_tables(club).filter(match__status=Match.Status.WAITING)


class Offer(NamedTuple):
    """What the button would give a member just now."""

    options: MatchOptions
    table: Table | None = None  # None for a new one.
    # Where a guest would sit instead, if they had an account.
    missed: Table | None = None


def offer_to(club: Club, player: Player) -> Offer:
    own = table_of(player.pk)
    if own and own.club_id == club.pk:
        return Offer(own.match.options, own)
    return next(_offers(club, player))


@retry_deadlocks
@transaction.atomic
def sit(club: Club, player: Player, only_unrated: bool = False, not_apart: bool = False) -> Table:
    """At the fullest waiting table that has the club's rules, or else at a new one.

    The two switches hold it to what a page had shown, which may be some seconds old.
    """
    lock_until_commit(f"tables of club {club.pk}")  # Or two would each open one.
    check_member(club.pk, player.pk)
    if own := table_of(player.pk):
        if own.club_id != club.pk:
            raise Refusal("seated_elsewhere")
        return own
    for offer in _offers(club, player):
        if only_unrated and offer.options.may_be_rated:
            raise Refusal("club_table_rated")
        if not_apart and offer.missed:
            raise Refusal("club_waits_at_rated")
        if offer.table:
            with suppress(Refusal):
                seating.sit(offer.table, player, only_before_start=True)
                return offer.table
    return seating.open_table(player, offer.options, club_id=club.pk)


def _offers(club: Club, player: Player) -> Iterator[Offer]:
    """The best first. The last is always a new table."""
    missed = None
    for table in _choices(club, player):
        try:
            seating.seat_on_offer(table, player)
        except Refusal as refusal:
            if refusal.code == "account_needed" and not missed:
                with suppress(Refusal):
                    seating.check_room(table, player, None)
                    missed = table
        else:
            yield Offer(table.match.options, table, missed)
    options = club.table_options
    yield Offer(options.open_to_guests() if player.is_guest else options, None, missed)


def _choices(club: Club, player: Player) -> list[Table]:
    """One that holds a seat for them comes first, whatever its rules."""
    wanted, tables = club.table_options, waiting_tables(club)
    others = tables.exclude(seats__player__in=kept_apart_from(player.pk))
    people = Count("seats", filter=Q(seats__player__isnull=False))
    fullest = others.alias(people=people).order_by("-people", "pk")
    alike = [
        table
        for table in fullest
        if (table.match.options.rules, table.match.options.unaided)
        == (wanted.rules, wanted.unaided)
    ]
    return [*tables.filter(seats__held_for=player), *alike]
