"""This process's copy of the notice, which pages and sockets read without a query.

It looks at the database in the heartbeat's pace. A command has no way to tell an embedded server
of a change, and a notice matters most when Redis is down.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report
from lobby.announcements.models import Announcement

Worded = dict[str, Any] | None


class Board:
    def __init__(self) -> None:
        self.readers: set[Callable[[], Awaitable[None]]] = set()
        self._notice: Announcement | None = None
        self._errand = Errand(self._keep_looking)
        self._has_looked = asyncio.Event()

    def worded(self, language: str | None) -> Worded:
        if (notice := self._notice) is None:
            return None
        if language == "en" and notice.english:
            return {"id": notice.pk, "message": notice.english, "lang": "en"}
        return {"id": notice.pk, "message": notice.turkish, "lang": "tr"}

    async def started(self) -> None:
        """Returns after the first look, so that a restart tells nobody that the notice is gone."""
        self._errand.keep_going()
        await self._has_looked.wait()

    async def _keep_looking(self) -> None:
        while True:
            await self._look()
            self._has_looked.set()
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)

    async def _look(self) -> None:
        try:
            found = await database.run(Announcement.objects.first)
        except Exception as error:
            report(error)
            found = self._notice
        found = None if found and found.is_over else found
        if found == self._notice:  # by id: a row is never edited
            return
        self._notice = found
        for tell in list(self.readers):
            try:
                await tell()
            except Exception as error:
                report(error)


board = Board()
