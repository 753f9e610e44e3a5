"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from contextlib import suppress

from celery import shared_task
from django.db.models import Q

from config.lib import site_time
from config.lib.refusal import Refusal
from game.storage.models import Match, Server
from lobby.tables import limits
from lobby.tables.changes import locked
from lobby.tables.models import Seat
from lobby.tables.seating import unseat
from lobby.tables.signs_of_life import announce_tables_of


@shared_task(name="lobby.tasks.free_idle_seats")
def free_idle_seats() -> None:
    """Frees each waiting seat whose person has gone, and each hold that has run out.

    Before that, it has the seat shown as idle.
    """
    now = site_time.now()
    # Times from before the clock was set back would keep their seats for that long.
    ahead = Seat.objects.filter(seen_at__gt=now + site_time.SLACK_SECONDS)
    if ahead.exists():
        ahead.update(seen_at=now)
    # Nobody can show a sign of life while no server is up, so that time does not count.
    alive = Server.objects.filter(seen_at__gt=now - limits.SEEN_EVERY_SECONDS)
    up_since = alive.order_by("up_since").values_list("up_since", flat=True).first() or now
    overdue = Q(pk__in=[])
    for kind, seconds in (
        (Q(player__isnull=False), limits.IDLE_SECONDS),
        (Q(held_for__isnull=False, held_by=None), limits.HOLD_SECONDS),
        (Q(held_by__isnull=False), limits.INVITED_HOLD_SECONDS),
    ):
        if now - up_since > seconds:
            overdue |= kind & Q(seen_at__lt=now - seconds)
    idle = Seat.objects.filter(overdue, table__match__status=Match.Status.WAITING)
    for seat in list(idle.select_related("table__match")):
        with suppress(Refusal), locked(seat.table) as table:
            if number := list(idle.filter(pk=seat.pk).values_list("number", flat=True)):
                unseat(table, number[0], "idle")
    shown_at = now - limits.SHOWN_IDLE_SECONDS
    newly_idle = Seat.objects.filter(
        player__isnull=False,
        table__match__status=Match.Status.WAITING,
        seen_at__range=(shown_at - limits.SEEN_EVERY_SECONDS, shown_at),
    )
    announce_tables_of(newly_idle.select_related("table__match"))
