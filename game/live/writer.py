"""Group commit: moves that come close together are stored together."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import IntegrityError

from config.lib.realtime import database
from game.live.loop_commit import LoopCommit
from game.storage import log

_BATCH = 100
# A commit costs as much CPU as a move, and on PostgreSQL twice that. So on average commits come no
# closer together than this. A quiet server never notices, and on a busy one more moves share each.
_PACE_SECONDS = 0.0017 if settings.IS_EMBEDDED else 0.012

_Waiting = tuple[log.Append, asyncio.Future[None]]


class Writer:
    def __init__(self, on_loop: LoopCommit | None = None) -> None:
        self._on_loop = on_loop
        self._waiting: deque[_Waiting] = deque()
        self._next_at = 0.0  # from when a commit is due, by `time.monotonic`
        self._patience: asyncio.TimerHandle | None = None

    async def append(self, new: log.Append) -> None:
        """Returns once the entries are on disk. IntegrityError means that others came first."""
        if new.has_effects:
            await database.run(log.append, new)
            return
        loop = asyncio.get_running_loop()
        stored = loop.create_future()
        self._waiting.append((new, stored))
        # Set off by a move and not by a timer, a commit spares at least that move any wait.
        if (now := time.monotonic()) >= self._next_at:
            self._next_at = max(self._next_at + _PACE_SECONDS, now)
            self._hand_over()
        elif self._patience is None:
            self._patience = loop.call_later(_PACE_SECONDS, self._hand_over)
        await stored

    def _hand_over(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None
        if self._on_loop and len(self._waiting) <= _BATCH and (taken := self._take_waiting()):
            if self._on_loop.stores([new for new, _ in taken]):
                database.settle_here([stored for _, stored in taken])
                return
            self._waiting.extendleft(reversed(taken))
        database.urgent.submit(self._write_waiting)

    def _take_waiting(self) -> list[_Waiting]:
        taken = []
        with suppress(IndexError):  # The loop and the thread may both be taking.
            while self._waiting:
                taken.append(self._waiting.popleft())
        return taken

    def _write_waiting(self) -> None:
        """In the log's thread. It takes along what came while the last write went on."""
        taken = self._take_waiting()
        for first in range(0, len(taken), _BATCH):
            _write(taken[first : first + _BATCH])
        if self._on_loop:
            with suppress(Exception):  # It is tried again after the next write.
                self._on_loop.connect()


def _write(batch: list[_Waiting]) -> None:
    failure = None
    try:
        database.urgent.call(partial(log.insert, [new for new, _ in batch]))
    except Exception as error:
        failure = error
    if isinstance(failure, IntegrityError) and len(batch) > 1:
        # One match lost a race, which must not fail the others.
        for single in batch:
            _write([single])
    else:
        database.settle([stored for _, stored in batch], error=failure)


writer = Writer(LoopCommit() if settings.IS_EMBEDDED else None)
