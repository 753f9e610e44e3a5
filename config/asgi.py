"""The ASGI application: pages and the API through Django, sockets through Channels."""

import asyncio
from typing import Any

from django.core.asgi import get_asgi_application

from config.environment import load_settings

load_settings()
_django = get_asgi_application()

from channels.routing import URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.hashing_queue import HashingQueue, Receive, Send, hashes  # noqa: E402
from game.live import runtime  # noqa: E402
from lobby.announcements.board import board  # noqa: E402
from lobby.routing import socket_urlpatterns  # noqa: E402

# Django gives each request a thread and a database connection. The others wait their turn.
_request_slots = asyncio.Semaphore(12)


async def _request(scope: Any, receive: Receive, send: Send) -> None:
    async with _request_slots:
        await _django(scope, receive, send)


_queued_request = HashingQueue(_request)


async def _no_such_socket(scope: Any, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


_sockets = URLRouter([*socket_urlpatterns, re_path("", _no_such_socket)])  # type: ignore[arg-type]


async def application(scope: Any, receive: Receive, send: Send) -> None:
    await runtime.started()
    await board.started()
    if scope["type"] == "websocket":
        await _sockets(scope, receive, send)
    elif hashes(scope):
        await _queued_request(scope, receive, send)
    else:
        await _request(scope, receive, send)
