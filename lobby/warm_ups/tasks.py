"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task
from django.db.models import Exists, OuterRef

from game.storage.models import Match
from lobby.tables.models import Seat
from lobby.warm_ups.warming import drop


@shared_task(name="lobby.tasks.drop_stray_warm_ups")
def drop_stray_warm_ups() -> None:
    """During an upgrade, a server that knows no warm-ups may end a wait and leave one behind."""
    waits = Seat.objects.filter(
        player=OuterRef("warm_up_of"), table__match__status=Match.Status.WAITING
    )
    drop(Match.objects.filter(~Exists(waits), warm_up_of__isnull=False))
