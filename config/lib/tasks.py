"""Starting Celery tasks without ever waiting for them or for the broker."""

import logging
import queue
import threading
import time
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import connections, transaction
from kombu.exceptions import OperationalError

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

MOST_WAITING = 10_000

# A thread for each kind of task, so that a slow kind never holds up the ratings. Each delay
# has its own too, which keeps a lane in the order in which its calls fall due.
_Lane = queue.Queue[tuple[float, tuple[Any, ...]]]
_lanes: dict[tuple[str, float], _Lane] = {}
_lanes_lock = threading.Lock()


def dispatch(task: "Task[Any, Any]", *args: Any, after: float = 0) -> None:
    """On commit, hands `task` to the broker, or without one runs it on a thread.

    It first waits `after` seconds. It is lost if the broker is down or this process dies, so what
    matters needs a sweep.
    """

    def enqueue() -> None:
        try:
            _lane(task, after).put_nowait((time.monotonic() + after, args))
        except queue.Full:
            logger.warning("Dropped %s: too many are waiting", task.name)

    transaction.on_commit(enqueue, robust=True)


def backlog() -> int:
    """How many calls are due in this process, and have not been begun or handed to the broker."""
    now, due = time.monotonic(), 0
    for lane in list(_lanes.values()):
        with lane.mutex:
            due += sum(at <= now for at, _ in lane.queue)
    return due


def _lane(task: "Task[Any, Any]", delay: float) -> _Lane:
    with _lanes_lock:
        if (task.name, delay) not in _lanes:
            lane = _Lane(MOST_WAITING)
            threading.Thread(target=_work, args=(task, lane), name=task.name, daemon=True).start()
            _lanes[task.name, delay] = lane
        return _lanes[task.name, delay]


def _work(task: "Task[Any, Any]", lane: _Lane) -> None:
    while True:
        due, args = lane.get()
        if (rest := due - time.monotonic()) > 0:
            time.sleep(rest)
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
