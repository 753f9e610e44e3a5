"""Celery tasks: counting matches. Each is safe to repeat, and to run twice at once."""

import logging
from functools import partial

from celery import shared_task

from game.statistics import counting
from game.statistics.models import Recount
from game.storage import backlog
from game.storage.models import Match

logger = logging.getLogger(__name__)


@shared_task(name="game.tasks.count_match")
def count_match(match_id: int) -> None:
    for match in counting.uncounted().filter(pk=match_id):
        _count(match)


@shared_task(name="game.tasks.recount_matches")
def recount_matches() -> None:
    for order in Recount.objects.order_by("pk"):
        counting.recount(order)


@shared_task(name="game.tasks.count_backlog")
def count_backlog(run: str | None = None) -> None:
    """Counts what earlier releases or lost messages left."""
    backlog.work_on(counting.uncounted(), _count, count_backlog, run)


@shared_task(name="game.tasks.retry_uncounted")
def retry_uncounted() -> None:
    """A later release may be able to read what this one could not."""
    backlog.make_due_again("is_counted")


def _count(match: Match) -> None:
    work = partial(counting.count, match)
    if not backlog.attempt(work, match, logger, done="counted", left="out of the statistics"):
        counting.uncounted().filter(pk=match.pk).update(is_counted=False)
