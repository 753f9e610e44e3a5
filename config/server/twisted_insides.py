"""Every use of Twisted's undocumented parts."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from twisted.internet import asyncioreactor, tcp
from twisted.internet.protocol import Protocol

from config.server.bounds import BodyBounds, SocketBounds
from config.server.short_cuts import upgrade_in


def _serve(source: Any, read_or_write: Callable[..., None], *args: object) -> None:
    """Leaves out the context that Twisted sets up for its log, which Daphne throws away."""
    read_or_write(*args)
    # uvloop stops watching a socket that was reset, after one last read. That may find only data.
    is_open = isinstance(source, tcp.Server) and source.connected
    if is_open and source.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        source.abortConnection()


vars(asyncioreactor)["callWithLogger"] = _serve


class Doorway(Protocol):
    """Waits for a connection's first bytes, which Twisted, Daphne and Autobahn would each parse."""

    transport: Any

    def __init__(self, pages: Any, sockets: Any) -> None:
        self._pages, self._sockets = pages, sockets

    def connectionMade(self) -> None:
        loop = asyncio.get_running_loop()
        self._timeout = loop.call_later(self._pages.timeOut, self.transport.loseConnection)

    def connectionLost(self, reason: object = None) -> None:
        self._timeout.cancel()

    def dataReceived(self, data: bytes) -> None:
        self._timeout.cancel()
        upgrade = upgrade_in(data)
        factory = self._sockets if upgrade else self._pages
        protocol = self.transport.protocol = factory.buildProtocol(self.transport.getPeer())
        protocol.makeConnection(self.transport)
        if upgrade:
            protocol.take_up(upgrade)
        else:
            protocol.dataReceived(data)


class DirectWriter(SocketBounds):
    def write_at_once(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Takes Autobahn's arguments, so that no call need come between the two."""
        if self.backlog is not None:
            self.queue_or_drop(data)
            return
        if self.transport.connected:
            # Twisted would buffer it and poll for a socket that is nearly always writable.
            try:  # noqa: SIM105 - `suppress` would cost as much as the rest.
                data = data[self.transport.socket.send(data) :]
            except OSError:
                pass  # Twisted will meet the same, and knows what to do.
        if data:
            self.transport.write(data)
            self.transport.producerPaused = True  # so that it resumes us once all is sent
            self.pauseProducing()


class ClippedRequest(BodyBounds):
    def handleContentChunk(self, data: bytes) -> None:
        if kept := self.part_to_keep(data):
            super().handleContentChunk(kept)  # type: ignore[no-untyped-call]
