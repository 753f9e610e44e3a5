"""What a socket's consumer has yet to read."""

import asyncio
from typing import Any

Event = dict[str, Any]


class Inbox:
    """In place of an `asyncio.Queue`, which takes 3 KB. It has one reader."""

    __slots__ = ("_events", "_has_event")

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._has_event: asyncio.Future[None] | None = None

    def __len__(self) -> int:
        return len(self._events)

    def put_nowait(self, event: Event) -> None:
        self._events.append(event)
        if self._has_event and not self._has_event.done():
            self._has_event.set_result(None)

    async def get(self) -> Event:
        if not self._events:
            self._has_event = asyncio.get_running_loop().create_future()
            await self._has_event
        return self._events.pop(0)
