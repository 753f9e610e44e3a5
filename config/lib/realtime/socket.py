"""The base of every consumer: who may connect, how much they may send, and how they are refused."""

import time
from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import translation
from django.utils.functional import lazy
from django_stubs_ext import StrOrPromise

from config.lib.realtime import access, frames
from config.lib.realtime.background import report
from config.lib.realtime.handshake import Credentials, player_for, read_handshake
from game.engine.refusal import Code, Refusal
from game.wording.refusals import explain

_Message = dict[str, Any]
_explain_later = lazy(explain, str)

_CLOSING_CODES = {
    "logged_out": 4401,
    "bad_token": 4401,
    "no_such_table": 4404,
    "damaged": 4404,
    "too_fast": 4429,
    "too_many_sockets": 4429,
}
_TRY_AGAIN = 4500


class GuardedSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses override `opened`, `handle` and `closed`, and raise a Refusal to refuse."""

    player_id: int | None = None
    player_name = ""
    by_token = False
    may_play = False
    language: str
    credentials: Credentials

    _owner: int | str | None = None
    _is_open = False

    async def opened(self) -> None:
        """Called once the socket is accepted. A Refusal closes it."""

    async def closed(self) -> None:
        """Called once, however the socket ends, and even if `opened` did not finish."""

    async def handle(self, message: _Message) -> None:
        if message.get("do") != "ping":
            raise Refusal(Code.MALFORMED, field="do")
        await self.send_json(self.pong())

    def pong(self) -> _Message:
        return {"type": "pong", "now": time.time()}

    async def __call__(
        self,
        scope: _Message,
        receive: Callable[[], Awaitable[_Message]],
        send: Callable[[_Message], Awaitable[None]],
    ) -> None:
        # Channels' own loop costs a task and a thread hop for each message, and gives each socket
        # a channel of the layer. Here a process has one: see game.live.bus.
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
        handshake = read_handshake(self.scope)
        if not handshake.is_same_site:
            await self.close()
            return
        self.language, self.credentials = handshake.language, handshake.credentials
        self.allowance = frames.Allowance()
        await self.accept()
        self._is_open = True
        try:
            await self._admit(handshake.address)
            await self.opened()
        except Exception as error:
            await self.turn_away(_as_refusal(error))

    async def _admit(self, address: str) -> None:
        self.by_token = bool(self.credentials.token)
        if player := await player_for(self.credentials):
            self.player_id, self.player_name = player.pk, player.username
            self.may_play = player.is_bot or not self.by_token
        elif self.by_token:
            raise Refusal("bad_token")
        owner = self.player_id or address
        access.admit(owner, self)
        self._owner = owner

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        do = None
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
                await self.refuse(refusal.code, _explain_later(refusal), do)

    async def send_text(self, text: str) -> None:
        if self._is_open:
            await self.base_send({"type": "websocket.send", "text": text})

    async def send_json(self, message: _Message) -> None:
        await self.send_text(frames.encode(message))

    async def refuse(self, code: str, message: StrOrPromise, do: object = None) -> None:
        with translation.override(self.language):
            refused = {"type": "refused", "code": code, "message": str(message)}
        await self.send_json(refused | {"do": do} if isinstance(do, str) else refused)

    async def turn_away(self, refusal: Refusal) -> None:
        """Says why, and closes."""
        await self.refuse(refusal.code, _explain_later(refusal))
        await self.close(_CLOSING_CODES.get(refusal.code, _TRY_AGAIN))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self._is_open = False
        await super().close(code, reason)

    async def _end(self) -> None:
        self._is_open = False
        if self._owner is not None:
            access.release(self._owner, self)
            await self.closed()


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    report(error)
    return Refusal("not_stored" if isinstance(error, Error) else "server_error")
