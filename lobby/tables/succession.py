"""A full table does not wait for an absent owner: someone who is at it takes over."""

from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from config.lib import site_time
from config.lib.refusal import Refusal
from game.live.heartbeat import heartbeat
from game.storage.models import Match
from lobby.tables.changes import announce_change, locked
from lobby.tables.limits import ROLL_CALL_SECONDS, SEATS, SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat, Table


def call_the_roll(present: Collection[int]) -> None:
    """`present` are the seated players who have their waiting table before them."""
    now = site_time.now()
    # The owner may have been there until just before the roll call after their last.
    absent_before = now - settings.OWNER_ABSENCE_SECONDS - ROLL_CALL_SECONDS
    tables = list(_full_tables_of(present))
    if attended := [table.pk for table in tables if table.owner_id in present]:
        Table.objects.filter(pk__in=attended).update(attended_at=now)
    # Nobody can be at a table while no server is up, so that time does not count.
    if heartbeat.up_since > absent_before:
        return
    for table in tables:
        # A time that lies ahead is from before the clock was set back.
        is_recent = absent_before < table.attended_at < now + site_time.SLACK_SECONDS
        if table.pk not in attended and not is_recent:
            _pass_on(table, present, absent_before)


def note_owner(player_id: int, code: str) -> None:
    """A program needs no socket: asking about its table is being there."""
    now = site_time.now()
    own = Table.objects.filter(match__code=code, owner=player_id)
    due = own.filter(match__status=Match.Status.WAITING, attended_at__lt=now - ROLL_CALL_SECONDS)
    if due.exists():
        due.update(attended_at=now)


def _full_tables_of(players: Collection[int]) -> QuerySet[Table]:
    theirs = Seat.objects.filter(player__in=players).values("table")
    return (
        Table.objects.filter(pk__in=theirs, match__status=Match.Status.WAITING, source="")
        .alias(filled=Count("seats", filter=Q(seats__held_for=None)))
        .filter(filled=len(SEATS))
        .select_related("match")
    )


def _pass_on(seen: Table, present: Collection[int], absent_before: float) -> None:
    with suppress(Refusal), locked(seen) as table:
        if table.attended_at == seen.attended_at:  # Nothing has changed, here or on another server.
            heirs = table.seats.filter(player__in=present).order_by("player__is_bot", "pk")
            Table.objects.filter(pk=table.pk).update(owner=heirs[0].player_id)
            # The new owner should see that the old one is gone, before starting without them.
            idle_since = site_time.now() - SHOWN_IDLE_SECONDS
            gone = table.seats.filter(player=table.owner_id, seen_at__lt=absent_before)
            gone.filter(seen_at__gt=idle_since).update(seen_at=idle_since)
            announce_change(table)
