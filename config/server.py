"""Daphne, with bounds on what one connection can make it hold in memory."""

import asyncio
import gc
import logging
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip - installs Twisted's reactor, so it comes first
from autobahn.websocket import protocol as autobahn_protocol
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor as installed_reactor
from twisted.logger import LogEvent, globalLogPublisher

from game.live.frames import MAX_FRAME_BYTES

logger = logging.getLogger(__name__)
reactor: Any = installed_reactor  # Its zope interfaces mislead mypy.

MAX_UNREAD_BYTES = 256 * 1024  # beyond the kernel's own buffer
_MAX_QUEUED_FRAMES = 512  # more than it takes for the consumer to see a flood and close
_MAX_SKIPPED_BODY_BYTES = 32 * 1024 * 1024
_REAPING_SECONDS = 5
_PING_CHECK_SECONDS = 2
_CHECKED_AT_ONCE = 100
_FEW_SOCKETS = 200


# Autobahn pretty-prints its options for a debug line on each connection, logged or not.
vars(autobahn_protocol)["pformat"] = lambda _options: ""


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Is its transport's producer, and so hears when the client falls behind."""

    _backlog: int | None = None  # bytes given to Twisted since its buffer was last empty

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        # Left to grow, the kernel's buffer takes megabytes for a client that has stopped reading.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32 * 1024)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        self._backlog = None

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self._backlog is not None:
            self._backlog += len(data)
            if self._backlog > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        elif self.transport.connected:
            # Twisted would buffer it and poll for a socket that is nearly always writable.
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self.transport.write(data)
            self.transport.producerPaused = True  # so that it resumes us once all is sent
            self.pauseProducing()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        # Autobahn raises on a closing socket, which would break off a message to its table.
        if self.state == self.STATE_OPEN:
            self.sendMessage(content if binary else content.encode(), binary)

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # without Autobahn's debug line, which it colours first

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAX_FRAME_BYTES:
            # Just enough of it for the consumer to refuse.
            payload, isBinary = payload[: MAX_FRAME_BYTES + 1], True
        if self.application_queue.qsize() < _MAX_QUEUED_FRAMES:
            super().onMessage(payload, isBinary)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted reads a whole body before Django sees it. This keeps just enough to refuse it."""

    _received = 0

    def handleContentChunk(self, data: bytes) -> None:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self._received
        self._received += len(data)
        if room > 0:
            super().handleContentChunk(data[:room])
        elif self._received > _MAX_SKIPPED_BODY_BYTES:
            self.transport.abortConnection()


class BoundedHTTPFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = BoundedRequest
        return channel


class BoundedServer(Server):  # type: ignore[misc]
    """Serves on a socket that is listening already."""

    def __init__(
        self, application: object, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["checked for, but replaced below"],
            # A silent connection is noticed within half a minute.
            ping_interval=12,
            ping_timeout=15,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            ready_callable=self._adopt_listener,
        )
        self.endpoints: list[str] = []
        self._listener, self._on_ready = listener, on_ready
        self._closed_sockets = 0

    def _adopt_listener(self) -> None:
        globalLogPublisher.addObserver(_log_failure)  # type: ignore[arg-type]
        self.ws_factory.protocol = BoundedSocket
        self._listener.setblocking(False)
        reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, BoundedHTTPFactory(self)
        )
        self._listener.close()
        self._on_ready()

    # Each of Daphne's two checkers walks all its connections, which holds up every table for as
    # long as 25 ms when there are 4,000.

    def application_checker(self) -> None:
        """Reaps what has ended, but less often."""
        reactor.callLater(_REAPING_SECONDS, super().application_checker)
        # A closed socket leaves cycles that are too old for the collector's usual rounds. A full
        # one takes time for each open socket, so it waits until as many have closed.
        if self._closed_sockets >= max(_FEW_SOCKETS, len(self.connections)):
            self._closed_sockets = 0
            gc.collect()

    def protocol_disconnected(self, protocol: object) -> None:
        super().protocol_disconnected(protocol)
        self._closed_sockets += isinstance(protocol, BoundedSocket)

    def timeout_checker(self) -> None:
        """Sends the pings that are due, a few connections at a time."""
        everyone = list(self.connections)
        for first in range(0, len(everyone), _CHECKED_AT_ONCE):
            some = everyone[first : first + _CHECKED_AT_ONCE]
            reactor.callLater(_PING_CHECK_SECONDS * first / len(everyone), self._check, some)
        reactor.callLater(_PING_CHECK_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            protocol.check_timeouts()

    def kill_all_applications(self) -> Any:
        # Daphne's own raises on a connection whose request has not begun, or is done.
        for details in self.connections.values():
            if "application_instance" not in details:
                done = details["application_instance"] = asyncio.get_event_loop().create_future()
                done.set_result(None)
        return super().kill_all_applications()


def _log_failure(event: LogEvent) -> None:
    """Daphne throws Twisted's log away, and with it the errors that Twisted catches."""
    if failure := event.get("log_failure"):
        logger.error("Unhandled error on a connection\n%s", failure.getTraceback())
