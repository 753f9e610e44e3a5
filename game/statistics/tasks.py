"""Celery tasks: counting matches. Each is safe to repeat, and to run twice at once."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError

from game.statistics import counting
from game.statistics.models import Recount
from game.storage import backlog
from game.storage.models import Match
from game.storage.unreadable import Unreadable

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
    for match_id in list(Match.objects.filter(is_counted=False).values_list("pk", flat=True)):
        Match.objects.filter(pk=match_id, is_counted=False).update(is_counted=None)


def _count(match: Match) -> None:
    """Sets aside a match that cannot be counted, so that it holds up no other."""
    try:
        counting.count(match)
        return
    except (InterfaceError, OperationalError):
        raise  # The database is at fault, and the match stays due.
    except Unreadable:
        logger.warning("Match %s is left out of the statistics until it can be read", match.pk)
    except Exception:
        logger.exception("Match %s could not be counted", match.pk)
    counting.uncounted().filter(pk=match.pk).update(is_counted=False)
