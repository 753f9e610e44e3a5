"""The queue for requests that hash a password.

It stands in front of Django, so whoever waits holds no thread and no database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from config.lib.realtime.handshake import read_handshake

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

AT_ONCE = 2
ROOM = 500
ROOM_FOR_AN_ADDRESS = 300
# Set in the scope of a request that found no room. `FaultMiddleware` answers it.
TURNED_AWAY = "mini101.turned_away"


def hashes(scope: Any) -> bool:
    """Any account form but the few known to have no password, so that a new one is not missed."""
    path = scope["path"].removeprefix(scope.get("root_path") or "")
    return (
        scope["method"].upper() == "POST"
        and path.startswith("/accounts/")
        and not path.startswith("/accounts/tokens/")
        and path not in ("/accounts/guest/", "/accounts/logout/", "/accounts/password/reset/")
    )


class HashingQueue:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._addresses: list[str] = []  # of each request that waits or is being served

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        address = read_handshake(scope).address
        if len(self._addresses) >= ROOM or self._addresses.count(address) >= ROOM_FOR_AN_ADDRESS:
            await self._application({**scope, TURNED_AWAY: True}, receive, send)
            return
        self._addresses.append(address)
        try:
            await self._serve_in_turn(scope, receive, send)
        finally:
            self._addresses.remove(address)

    async def _serve_in_turn(self, scope: Any, receive: Receive, send: Send) -> None:
        body: asyncio.Queue[Any] = asyncio.Queue()
        is_waiting = True

        async def serve() -> None:
            nonlocal is_waiting
            async with self._turns:
                is_waiting = False
                await self._application(scope, body.get, send)

        async def drop_if_abandoned() -> None:
            message: dict[str, Any] = {"more_body": True}
            while message.get("more_body"):
                body.put_nowait(message := await receive())
            if message.get("type") != "http.disconnect":
                await receive()  # After the body, only a disconnection can come.
            # A hash cannot be broken off, so a request that has begun keeps its turn to the end.
            if is_waiting:
                serving.cancel()

        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(drop_if_abandoned())
            serving = tasks.create_task(serve())
            serving.add_done_callback(lambda _: watching.cancel())
