"""Starting Celery tasks without ever waiting for them or for the broker."""

import logging
import queue
import threading
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import connections, transaction
from kombu.exceptions import OperationalError

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

MOST_WAITING = 10_000

# A thread for each kind of task, so that a slow kind never holds up the ratings.
_lanes: dict[str, queue.Queue[tuple[Any, ...]]] = {}
_lanes_lock = threading.Lock()


def dispatch(task: "Task[Any, Any]", *args: Any) -> None:
    """After the commit, hands `task` to the broker, or without one runs it on a thread.

    It is lost if the broker is down or this process dies, so what matters needs a sweep.
    """

    def enqueue() -> None:
        try:
            _lane(task).put_nowait(args)
        except queue.Full:
            logger.warning("Dropped %s: too many are waiting", task.name)

    transaction.on_commit(enqueue, robust=True)


def _lane(task: "Task[Any, Any]") -> queue.Queue[tuple[Any, ...]]:
    with _lanes_lock:
        if task.name not in _lanes:
            lane: queue.Queue[tuple[Any, ...]] = queue.Queue(MOST_WAITING)
            threading.Thread(target=_work, args=(task, lane), name=task.name, daemon=True).start()
            _lanes[task.name] = lane
        return _lanes[task.name]


def _work(task: "Task[Any, Any]", lane: queue.Queue[tuple[Any, ...]]) -> None:
    while True:
        args = lane.get()
        try:
            if settings.REDIS_URL:
                task.apply_async(args, retry=False)
            else:
                task(*args)
        except OperationalError as error:
            logger.warning("The broker did not take %s: %s", task.name, error)
        except Exception:
            logger.exception("%s failed", task.name)
        finally:
            connections.close_all()
