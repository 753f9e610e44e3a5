"""Celery task: forgetting how people played, once nothing rests on it."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from ratings.fair_play.models import Case, Conduct
from ratings.fair_play.throwing import WINDOW

# A day over the window, for a match that ended within it and is examined late.
CONDUCT_KEPT = WINDOW + timedelta(days=1)
CLOSED_CASE_KEPT = timedelta(days=365)
_AT_A_TIME = 500


@shared_task(name="ratings.tasks.prune_fair_play")
def prune() -> None:
    now = timezone.now()
    Case.objects.filter(status=Case.Status.CLOSED, changed_at__lt=now - CLOSED_CASE_KEPT).delete()
    in_cases = Case.evidence.through.objects.values("conduct__match")
    old = Conduct.objects.filter(ended_at__lt=now - CONDUCT_KEPT).exclude(match__in=in_cases)
    # In small steps, since on SQLite a write holds up every move. They read the table once.
    ids, last = old.order_by("pk").values_list("pk", flat=True), 0
    while some := list(ids.filter(pk__gt=last)[:_AT_A_TIME]):
        Conduct.objects.filter(pk__in=some).delete()
        last = some[-1]
