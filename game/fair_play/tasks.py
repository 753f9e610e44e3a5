"""Celery tasks: examining each rated match once, whatever dies."""

import logging
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta

from celery import shared_task
from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.fair_play.models import Examination
from game.fair_play.watching import watch
from game.match.entries import Entry
from game.storage import log
from game.storage.models import Match
from game.storage.unreadable import Reading, Unreadable
from ratings.fair_play.judging import judge
from ratings.fair_play.models import Conduct

logger = logging.getLogger(__name__)

FIRST_REST = timedelta(seconds=30)
LONGEST_REST = timedelta(days=1)
SWEEP_SECONDS = 5


@shared_task(name="game.tasks.examine_match")
def examine(match_id: int) -> None:
    """Safe to repeat, and to run twice at once."""
    waiting = _due().filter(pk=match_id)
    for attempts in waiting.values_list("attempts", flat=True):
        rest = FIRST_REST * min(2**attempts, LONGEST_REST // FIRST_REST)
        claim = {"attempts": min(attempts + 1, 99), "due_at": timezone.now() + rest}
        if waiting.filter(attempts=attempts).update(**claim):
            _examine(Match.objects.get(pk=match_id))


@shared_task(name="game.tasks.sweep_examinations")
def sweep() -> None:
    """Takes up what a lost message, a dead worker or an upgrade left, for a few seconds a round."""
    until = time.monotonic() + SWEEP_SECONDS
    for match_id in list(_due().order_by("due_at", "pk").values_list("pk", flat=True)[:500]):
        try:
            examine(match_id)
        except Error:
            raise
        except Exception:
            logger.exception("Match %s could not be examined", match_id)
        if time.monotonic() > until:
            return


def _due() -> QuerySet[Examination]:
    """No rest reaches further ahead, unless the clock was set back since."""
    now = timezone.now()
    return Examination.objects.exclude(due_at__gt=now, due_at__lt=now + 2 * LONGEST_REST)


def _examine(match: Match) -> None:
    try:
        conducts = conducts_of(match)
    except Unreadable:
        return  # That is logged, and a later release may read it.
    with transaction.atomic():
        if Examination.objects.filter(pk=match.pk).delete()[0] and conducts:
            judge(conducts)


def conducts_of(match: Match) -> list[Conduct]:
    assert match.ended_at
    with Reading(match.pk):
        tallies = watch(_yielding(log.read_after(match.pk, 0)), match.options.rules)
    return [
        Conduct(
            match=match.code,
            ended_at=match.ended_at,
            player_id=person.player_id,
            seat=person.seat,
            side=person.seat % 2 if match.partners else person.seat,
            chose_table=person.chose_table,
            place=person.place,
            points=person.change or 0,
            **tallies[person.player_id].fields(),
        )
        for person in match.participants.order_by("seat", "pk")
    ]


def _yielding(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Without a broker this runs beside the tables, whose moves must not wait for the solver."""
    for entry in entries:
        time.sleep(0)
        yield entry
