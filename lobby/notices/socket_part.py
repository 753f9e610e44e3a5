"""A player's own socket. See docs/notices.md."""

from django.utils import translation

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part
from config.lib.refusal import Refusal
from lobby.notices.changes import drop
from lobby.notices.courier import courier
from lobby.notices.reading import Standing
from lobby.notices.wording import worded_notice, worded_seat

# Of a socket's allowance of messages, since each is answered from the database.
_COST = 3


class NoticesPart(Part):
    handles = ("sync", "seen")

    _player = 0
    _told: Standing | None = None

    async def opened(self) -> None:
        if self.socket.player_id is None:
            raise Refusal("logged_out")
        self._player = self.socket.player_id
        courier.add(self._player, self._tell)

    async def closed(self) -> None:
        if self._player:
            courier.remove(self._player, self._tell)

    async def handle(self, message: Message) -> None:
        self.socket.allowance.spend(_COST)
        if message["do"] == "sync":
            self._told = None
            courier.call_on([self._player])
        elif type(number := message.get("id")) is int:
            await database.run(drop, self._player, pk=number)
        else:
            raise Refusal("malformed", field="id")

    async def _tell(self, standing: Standing) -> None:
        if standing == self._told:
            return
        known, self._told = self._told.notices if self._told else [], standing
        with translation.override(self.socket.language):
            seat, notices = worded_seat(standing.seat), list(map(worded_notice, standing.notices))
        for facts, notice in zip(standing.notices, notices, strict=True):
            if facts not in known:
                await self.socket.send_json({"type": "notice", **notice})
        await self.socket.send_json({"type": "me", "seat": seat, "notices": notices})
