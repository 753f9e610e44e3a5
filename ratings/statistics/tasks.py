"""The Celery task that begins, fills and drops the periods whose gains are kept."""

import time
from collections.abc import Iterator
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from ratings.accounts.locking import lock_players
from ratings.statistics.gains import played_in, regain
from ratings.statistics.models import Period
from ratings.statistics.periods import PERIODS, Span, span_of

PLAYERS_A_STEP = 200
# Less than its schedule's, so that runs do not pile up.
MOST_SECONDS = 10
# Long after the last transaction that could have written to it.
_DROPPED_AFTER = timedelta(hours=1)


@shared_task(name="ratings.tasks.keep_periods")
def keep_periods() -> None:
    """Safe to repeat, and to run twice at once. The next run goes on where this one stops."""
    began = rested = time.monotonic()
    for _ in _steps():
        now = time.monotonic()
        if now - began > MOST_SECONDS:
            return
        time.sleep(min(now - rested, 0.5))  # Moves wait for SQLite's one writer too.
        rested = time.monotonic()


def _steps() -> Iterator[None]:
    now = timezone.now()
    present = [span_of(period, now) for period in PERIODS]
    # Begun ahead, a period is whole from its first second.
    following = [span_of(period, span.end) for period, span in zip(PERIODS, present, strict=True)]
    for span in present + following:
        period, _ = Period.objects.get_or_create(**span._asdict())
        if not period.is_filled:
            yield from _fill(period)
    for period in Period.objects.filter(end__lt=now - _DROPPED_AFTER):
        yield from _drop(period)


def _fill(period: Period) -> Iterator[None]:
    """A change that this does not see is applied after the period was stored, and finds it."""
    row = Period.objects.filter(pk=period.pk)
    played = played_in(Span(period.start, period.end)).values_list("player", flat=True)
    players = sorted(pk for pk in played.distinct() if pk > period.filled_to)
    for first in range(0, len(players), PLAYERS_A_STEP):
        batch = players[first : first + PLAYERS_A_STEP]
        with transaction.atomic():
            lock_players(*batch)
            regain(period, batch)
            row.update(filled_to=batch[-1])
        yield
    row.update(is_filled=True)


def _drop(period: Period) -> Iterator[None]:
    Period.objects.filter(pk=period.pk).update(is_filled=False, filled_to=0)
    while batch := list(period.gains.values_list("player", flat=True)[:PLAYERS_A_STEP]):
        period.gains.filter(player__in=batch).delete()
        yield
    period.delete()
