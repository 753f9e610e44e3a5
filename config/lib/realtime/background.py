"""Tasks that outlive the request or socket that started them."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

_running: set[asyncio.Task[None]] = set()  # The loop itself holds tasks only weakly.


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # A context inherited from a request would hold that request's executor, soon dead.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_reap)
    return task


class Errand:
    """Work that ends by itself once nobody needs it, and never runs twice at a time."""

    def __init__(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._work = work
        self._task: asyncio.Task[None] | None = None

    def keep_going(self) -> None:
        if self._task is None or self._task.done():
            self._task = spawn(self._work())


async def wait_at_most(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _reap(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        report(error)


def report(error: BaseException) -> None:
    """A database's own message can quote the row, and so a hidden tile. It stays out of the log."""
    if isinstance(error, Error):
        logger.error("The database failed: %s", (str(error) or repr(error)).splitlines()[0])
    else:
        logger.error("Unhandled error", exc_info=error)
