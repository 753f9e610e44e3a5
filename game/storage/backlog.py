"""Working through ended matches in the background, the newest first, with rests for the tables."""

import secrets
import time
from collections.abc import Callable
from logging import Logger
from typing import TYPE_CHECKING, Any

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from config.lib.tasks import dispatch
from game.storage.models import Match
from game.storage.unreadable import Unreadable

if TYPE_CHECKING:
    from celery import Task

MATCHES_A_BATCH = 20
BATCH_SECONDS, REST_SECONDS = 0.2, 0.4
_RUN_SECONDS = 10


def work_on(
    due: QuerySet[Match], work: Callable[[Match], None], task: "Task[Any, Any]", run: str | None
) -> None:
    """Does a batch. `work` must take its match out of `due`.

    While more is left it sends `task` again, as one `run`, beside which the schedule starts none.
    """
    key = f"backlog.{task.name}"
    if cache.get(key) not in (None, run):
        return
    run, until = run or secrets.token_hex(8), time.monotonic() + BATCH_SECONDS
    for match in due.order_by("-ended_at")[:MATCHES_A_BATCH]:
        cache.set(key, run, _RUN_SECONDS)
        work(match)
        if time.monotonic() > until:
            break
    if due.exists():
        dispatch(task, run, after=REST_SECONDS)
    else:
        cache.delete(key)


def attempt(work: Callable[[], None], match: Match, logger: Logger, done: str, left: str) -> bool:
    """False if the match is to be set aside, so that it holds up no other. The log says why."""
    try:
        work()
        return True
    except (InterfaceError, OperationalError):
        raise  # The database is at fault, and the match stays due.
    except Unreadable:
        logger.warning("Match %s is left %s until it can be read", match.pk, left)
    except Exception:
        logger.exception("Match %s could not be %s", match.pk, done)
    return False


def make_due_again(mark: str) -> None:
    """The matches that were set aside, by False in this field."""
    set_aside = Match.objects.filter(**{mark: False})
    for match_id in list(set_aside.values_list("pk", flat=True)):
        set_aside.filter(pk=match_id).update(**{mark: None})
