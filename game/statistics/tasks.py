"""Celery tasks: counting matches. Each is safe to repeat, and to run twice at once."""

import logging
import secrets
import time

from celery import shared_task
from django.core.cache import cache
from django.db import InterfaceError, OperationalError

from config.lib.tasks import dispatch
from game.statistics import counting
from game.statistics.models import Recount
from game.storage.models import Match
from game.storage.unreadable import Unreadable

logger = logging.getLogger(__name__)

MATCHES_A_BATCH = 20
BATCH_SECONDS, REST_SECONDS = 0.2, 0.4
_RUN, _RUN_SECONDS = "statistics-backlog", 10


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
    """Counts a batch of what earlier releases or lost messages left, the newest first.

    While more is left it sends itself again, as one `run`, beside which the schedule starts none.
    """
    if cache.get(_RUN) not in (None, run):
        return
    run, until = run or secrets.token_hex(8), time.monotonic() + BATCH_SECONDS
    for match in counting.uncounted().order_by("-ended_at")[:MATCHES_A_BATCH]:
        cache.set(_RUN, run, _RUN_SECONDS)
        _count(match)
        if time.monotonic() > until:
            break
    if counting.uncounted().exists():
        dispatch(count_backlog, run, after=REST_SECONDS)
    else:
        cache.delete(_RUN)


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
