"""The one socket: it admits a client, bounds what it sends, and routes each frame to its parts."""

import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import tzinfo
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from config.lib import site_time
from config.lib.allowance import Allowance
from config.lib.realtime import access, bus, frames
from config.lib.realtime.background import report
from config.lib.realtime.bus import Message
from config.lib.realtime.handshake import (
    Credentials,
    address_of,
    caller_of,
    read_handshake,
    refusal_of,
)
from config.lib.refusal import REASONS, Refusal

_Part = TypeVar("_Part", bound="Part")
_NOBODY = Credentials(token="", session_key="")


class Part:
    """One subject's share of a socket. Any of its methods may raise a Refusal."""

    # The frames that it is given, by their `do`. Parts that name the same one get it in turn.
    handles: ClassVar[tuple[str, ...]] = ()
    handles_the_rest: ClassVar[bool] = False
    # The frames that it sees before any part handles them.
    previews: ClassVar[tuple[str, ...]] = ()

    def __init__(self, socket: "Socket") -> None:
        self.socket = socket

    async def prepare(self) -> None:
        """Called on every part before any is opened. Nothing may be sent yet."""

    async def opened(self) -> None:
        """A Refusal here, or in `prepare`, closes the socket."""

    async def closed(self) -> None:
        """Called once, however the socket ends, and even if `prepare` was never reached."""

    async def preview(self, message: Message) -> None:
        pass

    async def handle(self, message: Message) -> None:
        pass

    def pong(self) -> Message:
        """What it adds to the answer to a `ping`."""
        return {}


class _Route(NamedTuple):
    """The parts that a frame goes to, by their places in the socket."""

    previewers: list[int]
    handlers: list[int]


@cache
def _routes(*parts: type[Part]) -> dict[str | None, _Route]:
    """By `do`, and under None for the rest. Shared, so that a move visits only its own part."""
    rest = [place for place, part in enumerate(parts) if part.handles_the_rest]
    routes: dict[str | None, _Route] = {None: _Route([], rest)}
    for do in {do for part in parts for do in part.handles + part.previews}:
        routes[do] = _Route(
            [place for place, part in enumerate(parts) if do in part.previews],
            [place for place, part in enumerate(parts) if do in part.handles] or rest,
        )
    return routes


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A route makes one with `Socket.as_asgi(parts=...)`. Parts are always called in that order."""

    def __init__(
        self, *args: Any, parts: Sequence[type[Part]] = (), counted_as: str = "", **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        # An attribute that is first set later would cost each socket a dictionary of its own.
        self.scope: Message = {}
        self.base_send: Any = None
        self.player_id: int | None = None
        self.player_name = self.language = ""
        self.by_token = self.may_play = self._is_open = False
        self.zone: tzinfo | None = None
        self.credentials = _NOBODY
        self.allowance = Allowance(frames.RATE)
        self.received_at = 0.0  # of the frame that is being handled, by `time.perf_counter`
        self.counted_as = counted_as
        self._owner: int | str | None = None
        self._listening: list[tuple[str, bus.Listener]] = []
        self._routes = _routes(*parts)  # type: ignore[arg-type]  # A class is hashable.
        self._parts: list[Part] = []
        for kind in parts:
            self._parts.append(kind(self))

    def part(self, kind: type[_Part]) -> _Part:
        """For a part that builds on an earlier one."""
        for part in self._parts:
            if isinstance(part, kind):
                return part
        raise LookupError(kind)

    def listen(self, topic: str, listener: bus.Listener) -> None:
        """Until the socket ends."""
        bus.subscribe(topic, listener)
        self._listening.append((topic, listener))

    async def opened(self) -> None:
        for part in self._parts:
            await part.prepare()
        for part in self._parts:
            await part.opened()

    async def closed(self) -> None:
        for part in self._parts:
            await part.closed()

    async def handle(self, message: Message) -> None:
        do = message.get("do")
        is_named = isinstance(do, str) and do in self._routes
        previewers, handlers = self._routes[do if is_named else None]
        for place in previewers:
            await self._parts[place].preview(message)
        if do == "ping":
            await self.send_json(self.pong())
            return
        if not handlers:
            raise Refusal("malformed", field="do")
        for place in handlers:
            await self._parts[place].handle(message)

    def pong(self) -> Message:
        pong: Message = {"type": "pong", "now": site_time.now()}
        for part in self._parts:
            pong |= part.pong()
        return pong

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        # Channels' own loop costs a task and a thread hop for each message, and gives each socket
        # a channel of the layer. Here a process has one: see bus.py.
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                elif self._is_open:
                    await self.receive(event.get("text"), event.get("bytes"))
        finally:
            await self._end()

    async def connect(self) -> None:
        handshake = read_handshake(self.scope, with_address=False)
        if not handshake.is_same_site:
            await self.close()
            return
        self.language, self.credentials = handshake.language, handshake.credentials
        self.zone = handshake.zone
        await self.accept()
        self._is_open = True
        try:
            await self._admit()
            await self.opened()
        except Exception as error:
            await self.turn_away(_as_refusal(error))

    async def _admit(self) -> None:
        self.by_token = bool(self.credentials.token)
        if player := await caller_of(self.credentials):
            self.player_id, self.player_name = player.pk, player.username
            self.may_play = player.is_bot or not self.by_token
        elif self.by_token:
            raise await refusal_of(self.credentials, "bad_token")
        owner = self.player_id or address_of(self.scope)
        access.admit(owner, self)
        self._owner = owner

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        do, self.received_at = None, time.perf_counter()
        try:
            self.allowance.spend()
            message = frames.decode(text_data if text_data is not None else bytes_data or b"")
            do = message.get("do")
            await self.handle(message)
        except Exception as error:
            refusal = _as_refusal(error)
            if self.allowance.is_flooded:
                await self.turn_away(refusal)
            else:
                await self._explain(refusal, do)

    async def send_text(self, text: str) -> None:
        if self._is_open:
            await self.base_send({"type": "websocket.send", "text": text})

    async def send_json(self, message: Message) -> None:
        await self.send_text(frames.encode(message))

    async def refuse(self, code: str, message: StrOrPromise, do: object = None) -> None:
        with translation.override(self.language):
            refused = {"type": "refused", "code": code, "message": str(message)}
        await self.send_json(refused | {"do": do} if isinstance(do, str) else refused)

    async def _explain(self, refusal: Refusal, do: object = None) -> None:
        with translation.override(self.language), timezone.override(self.zone):
            message = refusal.message
        await self.refuse(refusal.code, message, do)

    async def turn_away(self, refusal: Refusal) -> None:
        """Says why, and closes."""
        await self._explain(refusal)
        await self.close(REASONS[refusal.code].closing_code)

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self._is_open = False
        await super().close(code, reason)

    async def _end(self) -> None:
        self._is_open = False
        for topic, listener in self._listening:
            bus.unsubscribe(topic, listener)
        try:
            if self._owner is not None:
                access.release(self._owner, self)
                await self.closed()
        finally:
            # They point back here, and a cycle would wait for the collector's rare full round.
            self._parts.clear()
            self._listening.clear()


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    report(error)
    return Refusal("not_stored" if isinstance(error, Error) else "server_error")
