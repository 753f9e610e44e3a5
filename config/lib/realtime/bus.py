"""Messages by topic, to this process's listeners and, through Redis, to every other's.

Delivery to other processes may drop, so nothing here is the only record of anything.
"""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import transaction

from config.lib.realtime.background import report, spawn

# The relay is imported only where there is a Redis, since its client takes 20 MB.
if TYPE_CHECKING:
    from config.lib.realtime.relay import Relay

Message = dict[str, Any]
Listener = Callable[[Message], Awaitable[None]]

_listeners: dict[str, list[Listener]] = {}
_loop: asyncio.AbstractEventLoop | None = None
_relay: "Relay | None" = None


def start() -> None:
    global _loop, _relay
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        from config.lib.realtime.relay import Relay

        _relay = Relay(_listeners.keys(), _deliver)


def subscribe(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, []).append(listener)
    if _relay:
        _relay.topic_changed(topic)


def unsubscribe(topic: str, listener: Listener) -> None:
    if listener in _listeners.get(topic, ()):
        _listeners[topic].remove(listener)
        if not _listeners[topic]:
            del _listeners[topic]
            if _relay:
                _relay.topic_changed(topic)


def tell_others(topic: str, message: Message) -> None:
    """On the loop. Never waits for Redis."""
    if _relay:
        _relay.send(topic, message)


async def publish(topic: str, message: Message) -> None:
    tell_others(topic, message)
    await _deliver(topic, message)


def announce(topic: str, message: Message) -> None:
    """`publish` for synchronous code, once its transaction has committed."""

    def announce_now() -> None:
        if _loop:
            _loop.call_soon_threadsafe(
                lambda: spawn(publish(topic, message)), context=contextvars.Context()
            )
        elif settings.REDIS_URL:
            from config.lib.realtime.relay import send_once

            async_to_sync(send_once)(topic, message)

    transaction.on_commit(announce_now, robust=True)


async def _deliver(topic: str, message: Message) -> None:
    for listener in list(_listeners.get(topic, ())):
        try:
            await listener(message)
        except Exception as error:
            report(error)
