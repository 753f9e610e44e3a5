"""The bus's link to other processes: one channel of the Redis channel layer for each process."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Container
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from game.live.background import spawn

logger = logging.getLogger(__name__)

_Message = dict[str, Any]
_UNREACHABLE = (RedisError, OSError)
_BACKLOG = 10_000


class Relay:
    """Follows the topics in `wanted`, and hands what other processes send on them to `deliver`."""

    def __init__(
        self, wanted: Container[str], deliver: Callable[[str, _Message], Awaitable[None]]
    ) -> None:
        self._layer = get_channel_layer()
        self._wanted, self._deliver = wanted, deliver
        self._channel = ""
        self._changed: set[str] = set()
        self._outbox: deque[tuple[str, _Message]] = deque(maxlen=_BACKLOG)
        self._has_work = asyncio.Event()
        spawn(self._work())

    def topic_changed(self, topic: str) -> None:
        self._changed.add(topic)
        self._has_work.set()

    def send(self, topic: str, message: _Message) -> None:
        self._outbox.append((topic, message))
        self._has_work.set()

    async def _work(self) -> None:
        while True:
            try:
                await self._flush()
            except _UNREACHABLE as error:
                logger.warning("Redis cannot be reached: %s", error)
                await asyncio.sleep(1)
            else:
                self._has_work.clear()
                await self._has_work.wait()

    async def _flush(self) -> None:
        if not self._channel:
            self._channel = await self._layer.new_channel()
            spawn(self._listen())
        while self._changed or self._outbox:
            if self._changed:
                await self._follow(self._changed.pop())
            if self._outbox:
                topic, message = self._outbox.popleft()
                await self._layer.group_send(topic, _envelope(topic, message, self._channel))

    async def _follow(self, topic: str) -> None:
        change = self._layer.group_add if topic in self._wanted else self._layer.group_discard
        try:
            await change(topic, self._channel)
        except _UNREACHABLE:
            self._changed.add(topic)
            raise

    async def _listen(self) -> None:
        while True:
            envelope = await self._layer.receive(self._channel)
            if envelope["sender"] != self._channel:
                await self._deliver(envelope["topic"], envelope["message"])


async def send_once(topic: str, message: _Message) -> None:
    """For a process that serves no sockets, such as a Celery worker."""
    try:
        await get_channel_layer().group_send(topic, _envelope(topic, message, ""))
    except _UNREACHABLE as error:
        logger.warning("Redis cannot be reached: %s", error)


def _envelope(topic: str, message: _Message, sender: str) -> _Message:
    return {"type": "relay", "topic": topic, "message": message, "sender": sender}
