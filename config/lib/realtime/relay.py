"""The bus's link to other processes: one channel of the Redis channel layer for each process."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from config.lib.realtime.background import spawn

logger = logging.getLogger(__name__)

_Message = dict[str, Any]
_UNREACHABLE = (RedisError, OSError)
_AT_ONCE = 100
_BACKLOG = 10_000
_PROBE_SECONDS = 1
_PROBES = 5  # sent to itself and unheard, after which a link counts as dead


class Relay:
    """Follows the topics in `wanted`, and hands what other processes send on them to `deliver`."""

    def __init__(
        self, wanted: Collection[str], deliver: Callable[[str, _Message], Awaitable[None]]
    ) -> None:
        self._layer = get_channel_layer()
        self._wanted, self._deliver = wanted, deliver
        self._channel = ""
        self._unheard_probes = 0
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
        """After any failure the link is made anew: the layer's own mending can wedge it."""
        while True:
            listening = None
            try:
                self._channel = await self._layer.new_channel()
                listening = spawn(self._listen())
                await self._keep_sending()
            except Exception as error:
                logger.warning("Redis cannot be reached: %s", error)
            with contextlib.suppress(Exception):
                await self._layer.flush()
            if listening:
                listening.cancel()
            await asyncio.sleep(1)

    async def _keep_sending(self) -> None:
        self._changed, self._unheard_probes = set(self._wanted), 0
        while self._unheard_probes < _PROBES:
            self._unheard_probes += 1
            await self._layer.send(self._channel, _envelope("", {}, self._channel))
            pause = asyncio.ensure_future(asyncio.sleep(_PROBE_SECONDS))
            pause.add_done_callback(lambda _pause: self._has_work.set())
            while not pause.done():
                if self._changed or self._outbox:
                    await self._send_next()
                else:
                    self._has_work.clear()
                    await self._has_work.wait()
        raise TimeoutError("this server no longer hears its own messages")

    async def _send_next(self) -> None:
        if self._changed:
            topic = self._changed.pop()
            change = self._layer.group_add if topic in self._wanted else self._layer.group_discard
            await change(topic, self._channel)
        if self._outbox:
            await self._send_together()

    async def _send_together(self) -> None:
        """As `group_send` does, but in one exchange: the moves of one commit come at once."""
        layer = self._layer
        pipeline = layer._get_shard(self._channel)._redis.pipeline(transaction=False)
        for _ in range(min(len(self._outbox), _AT_ONCE)):
            topic, message = self._outbox.popleft()
            envelope = _envelope(topic, message, self._channel)
            pipeline.publish(layer._get_group_channel_name(topic), layer.serialize(envelope))
        await pipeline.execute()

    async def _listen(self) -> None:
        while True:
            envelope = await self._layer.receive(self._channel)
            self._unheard_probes = 0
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
