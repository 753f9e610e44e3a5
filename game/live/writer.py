"""Group commit: whatever arrives during one write is stored by the next, all at once."""

import asyncio

from django.db import IntegrityError

from config.lib.realtime import database
from config.lib.realtime.background import spawn
from game.storage import log

_BATCH = 100
# A commit costs as much CPU as a move, so on a busy server more moves wait to share each one.
_REST_SECONDS = 0.002


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[log.Append, asyncio.Future[None]]] = []
        self._is_writing = False

    async def append(self, new: log.Append) -> None:
        """Returns once the entries are on disk. IntegrityError means that others came first."""
        if new.has_effects:
            await database.run(log.append, new)
            return
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((new, stored))
        if not self._is_writing:
            self._is_writing = True
            spawn(self._write_all())
        await stored

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
            await self._write(batch)
            if len(self._waiting) < _BATCH:
                await asyncio.sleep(_REST_SECONDS)
        self._is_writing = False

    async def _write(self, batch: list[tuple[log.Append, asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await database.run_urgent(log.insert, [new for new, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, IntegrityError) and len(batch) > 1:
            # One match lost a race, which must not fail the others.
            for single in batch:
                await self._write([single])
            return
        for _, stored in batch:
            if stored.cancelled():
                continue
            if failure:
                stored.set_exception(failure)
            else:
                stored.set_result(None)


writer = Writer()
