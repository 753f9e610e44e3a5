"""Every use of Daphne's undocumented parts: fits the bounds and the tuning into its classes."""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.logger import globalLogPublisher

from config.server import tuning
from config.server.autobahn_insides import QuickSocket
from config.server.collecting import CycleCollector
from config.server.event_loop import log_failure, reactor
from config.server.inbox import Event, Inbox
from config.server.short_cuts import Upgrade
from config.server.twisted_insides import ClippedRequest, Doorway

_LAST_REQUESTS_SECONDS = 8
_ASGI = {"version": "3.0"}


class BoundedSocket(QuickSocket, WebSocketProtocol):  # type: ignore[misc]
    inbox: Any = property(attrgetter("application_queue"))
    __hash__ = object.__hash__  # as Daphne's, without a call in Python

    def take_up(self, upgrade: Upgrade) -> None:
        """What `onConnect` does, for a request that Autobahn has not parsed."""
        self.server, self.socket_opened = self.factory.server_class, time.time()
        self.server.protocol_connected(self)
        peer, host = self.transport.getPeer(), self.transport.getHost()
        self.request, self.path, self.client_addr = upgrade, upgrade.path, [peer.host, peer.port]
        scope = {
            "type": "websocket",
            "path": upgrade.path,
            "raw_path": upgrade.path.encode(),
            "root_path": "",
            "headers": upgrade.headers,
            "query_string": b"",
            "client": self.client_addr,
            "server": [host.host, host.port],
            "subprotocols": (),
        }
        self.applicationCreateWorked(self.server.create_application(self, scope))
        self.handshake_deferred: Deferred[None] = Deferred()
        self.handshake_deferred.addCallbacks(
            lambda _subprotocol: self.open_with(upgrade.answer()),
            lambda denial: self.failHandshake(denial.value.reason, denial.value.code),
        )

    async def reply(self, event: Event) -> None:
        if event["type"] == "websocket.send" and (text := event.get("text")):
            self.send_text(text)
        else:
            await self.server.handle_reply(self, event)

    def check_timeouts(self) -> None:
        if self.state == self.STATE_OPEN:
            self.check_silence()
        else:
            super().check_timeouts()


class BoundedRequest(ClippedRequest, WebRequest):  # type: ignore[misc]
    pass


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
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            ready_callable=self._adopt_listener,
            server_name="",
        )
        self.endpoints: list[str] = []
        self._listener, self._on_ready = listener, on_ready
        self._cycles = CycleCollector()

    def _adopt_listener(self) -> None:
        globalLogPublisher.addObserver(log_failure)  # type: ignore[arg-type]
        self.ws_factory.protocol = BoundedSocket
        # Autobahn resets the connection after one second, and a slow client then misses why.
        # It would also reset `allowNullOrigin`, which Daphne turns on, if that were left out.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=10, allowNullOrigin=True)
        BoundedSocket.share_options_of(self.ws_factory)
        doors = Factory.forProtocol(partial(Doorway, BoundedHTTPFactory(self), self.ws_factory))
        self._listener.setblocking(False)
        reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, doors)
        self._listener.close()
        self._cycles.start(asyncio.get_event_loop())
        self._on_ready()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if not isinstance(protocol, BoundedSocket):
            return super().create_application(protocol, scope)
        inbox, scope["asgi"] = Inbox(), _ASGI
        consumer = self.application(scope, inbox.get, protocol.reply)
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(consumer)
        return inbox

    def application_checker(self) -> None:
        """Reaps what has ended, but less often."""
        reactor.callLater(tuning.REAPING_SECONDS, super().application_checker)
        self._cycles.collect_if_due(len(self.connections))

    def protocol_disconnected(self, protocol: object) -> None:
        super().protocol_disconnected(protocol)
        self._cycles.closed_sockets += isinstance(protocol, BoundedSocket)

    def timeout_checker(self) -> None:
        """Sends the pings that are due, a few connections at a time."""
        tuning.check_in_batches(list(self.connections), self._check)
        reactor.callLater(tuning.PING_CHECK_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            protocol.check_timeouts()

    def kill_all_applications(self) -> Any:
        # Daphne's own raises on a connection whose request has not begun, or is done.
        for details in self.connections.values():
            if "application_instance" not in details:
                done = details["application_instance"] = asyncio.get_event_loop().create_future()
                done.set_result(None)
        super().kill_all_applications()
        return Deferred.fromFuture(asyncio.ensure_future(self._wait_for_requests()))

    async def _wait_for_requests(self) -> None:
        """Daphne waits only for the first. A request's thread that loses its loop never ends."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_REQUESTS_SECONDS):
                while requests := [
                    task
                    for protocol, details in self.connections.items()
                    if isinstance(protocol, WebRequest)
                    and (task := details.get("application_instance"))
                    and not task.done()
                ]:
                    await asyncio.wait(requests)
