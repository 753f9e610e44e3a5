"""Bounds on what one connection can make the server hold in memory."""

import socket
from typing import Any

from autobahn.twisted.websocket import WebSocketServerProtocol
from django.conf import settings
from twisted.web.http import Request

from config.lib.realtime.frames import MAX_FRAME_BYTES
from config.server.inbox import Inbox

MAX_UNREAD_BYTES = 256 * 1024  # beyond the kernel's own buffer
_MAX_QUEUED_FRAMES = 512  # more than it takes for the consumer to see a flood and close
_MAX_SKIPPED_BODY_BYTES = 32 * 1024 * 1024


class SocketBounds(WebSocketServerProtocol):
    """Is its transport's producer, and so hears when the client falls behind."""

    transport: Any
    inbox: Inbox
    backlog: int | None = None  # bytes given to Twisted since its buffer was last empty

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        # Left to grow, the kernel's buffer takes megabytes for a client that has stopped reading.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32 * 1024)

    def pauseProducing(self) -> None:
        self.backlog = self.backlog or 0

    def resumeProducing(self) -> None:
        self.backlog = None

    def stopProducing(self) -> None:
        self.backlog = None

    def queue_or_drop(self, data: bytes) -> None:
        """For a client that is behind already."""
        self.backlog = (self.backlog or 0) + len(data)
        if self.backlog > MAX_UNREAD_BYTES:
            self.transport.abortConnection()
        else:
            self.transport.write(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAX_FRAME_BYTES:
            # Just enough of it for the consumer to refuse.
            payload, isBinary = payload[: MAX_FRAME_BYTES + 1], True
        self.pass_on("bytes" if isBinary else "text", payload if isBinary else payload.decode())

    def pass_on(self, kind: str, content: str | bytes) -> None:
        if len(self.inbox) < _MAX_QUEUED_FRAMES:
            self.inbox.put_nowait({"type": "websocket.receive", kind: content})


class BodyBounds(Request):
    """Twisted reads a whole body before Django sees it. This keeps just enough to refuse it."""

    transport: Any
    _received = 0

    def part_to_keep(self, chunk: bytes) -> bytes:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self._received
        self._received += len(chunk)
        if room > 0:
            return chunk[:room]
        if self._received > _MAX_SKIPPED_BODY_BYTES:
            self.transport.abortConnection()
        return b""
