"""A WebSocket client that costs the load generator little."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect


class Socket(WSListener):
    transport: WSTransport
    is_open = False

    def __init__(self, on_text: Callable[[bytes], None]) -> None:
        super().__init__()
        self._on_text = on_text

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport, self.is_open = transport, True

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if transport is self.transport:
            self.is_open = False

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self._on_text(frame.get_payload_as_bytes())

    async def open(self, url: str, cookie: str = "") -> None:
        headers = {"Cookie": cookie} if cookie else None
        await ws_connect(lambda: self, url, extra_headers=headers, websocket_handshake_timeout=120)

    def send(self, text: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, text)

    def close(self) -> None:
        self.transport.disconnect(graceful=False)


async def in_parallel(jobs: Iterable[Coroutine[Any, Any, None]], at_once: int) -> None:
    slots = asyncio.Semaphore(at_once)

    async def run(job: Coroutine[Any, Any, None]) -> None:
        async with slots:
            await job

    async with asyncio.timeout(600), asyncio.TaskGroup() as group:
        for job in jobs:
            group.create_task(run(job))
            # Or all would go in step, and the server hear nothing until the last had begun.
            await asyncio.sleep(0)
