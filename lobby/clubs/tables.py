"""A club's tables, and the one button that seats a member at one."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from config.lib.locks import lock_until_commit, retry_deadlocks
from config.lib.refusal import Refusal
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


@retry_deadlocks
@transaction.atomic
def sit(club: Club, player: Player) -> Table:
    """At the fullest waiting table that has the club's rules, or else at a new one."""
    lock_until_commit(f"tables of club {club.pk}")  # Or two would each open one.
    check_member(club.pk, player.pk)
    if own := table_of(player.pk):
        if own.club_id != club.pk:
            raise Refusal("seated_elsewhere")
        return own
    for table in _choices(club, player):
        with suppress(Refusal):
            seating.sit(table, player, only_before_start=True)
            return table
    options = club.table_options.open_to_guests() if player.is_guest else club.table_options
    return seating.open_table(player, options, club_id=club.pk)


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
