"""/ws/tables/{id}/: the match's own socket, with the waiting table added."""

from typing import Any

from config.lib.realtime import bus, database
from lobby.chat.socket_part import ChatSocket
from lobby.tables.changes import rematch_offer, table_news, table_topic
from lobby.tables.signs_of_life import attendance, note_sign_of_life

Message = dict[str, Any]


class TableSocket(ChatSocket):
    _card: Message | None = None

    @property
    def _is_waiting(self) -> bool:
        return not self.room.state.seats

    async def prepare(self) -> None:
        bus.subscribe(table_topic(self.match_id), self._hear)
        if self._is_waiting:
            attendance.arrive(self)
            if self.player_id:
                await database.run(note_sign_of_life, [self.player_id])
            self._learn(await database.run(table_news, self.match_id))

    async def opened(self) -> None:
        await super().opened()
        await self._send_table()
        await self._send_rematch()

    async def closed(self) -> None:
        if hasattr(self, "match_id"):
            bus.unsubscribe(table_topic(self.match_id), self._hear)
        attendance.depart(self)
        await super().closed()

    async def handle(self, message: Message) -> None:
        # News may have been dropped, or be on its way behind a nonce that follows a `sit`.
        if self._is_waiting and message.get("do") in ("sync", "ping", "nonce"):
            await self._follow(await database.run(table_news, self.match_id))
        await super().handle(message)
        if message.get("do") == "sync":
            await self._send_rematch()

    async def _hear(self, message: Message) -> None:
        if message["type"] == "table":
            await self._follow(message)
        elif self.is_greeted:
            await self.send_json(message)

    async def _follow(self, news: Message | None) -> None:
        seat = self.seat_before_start
        if not self._is_waiting:
            attendance.depart(self)
        if self._learn(news) and self.is_greeted:
            if self._is_waiting and seat != self.seat_before_start:
                await self.send_snapshot()
            await self._send_table()

    def _learn(self, news: Message | None) -> bool:
        """False for news that is no newer than the last."""
        if news is None or (self._card and news["table"]["version"] <= self._card["version"]):
            return False
        self._card = news["table"]
        self.seat_before_start = dict(news["people"]).get(self.acting_player)
        return True

    async def _send_rematch(self) -> None:
        is_over = not (self._is_waiting or self.room.state.is_running)
        if is_over and (offer := await database.run(rematch_offer, self.match_id)):
            await self.send_json(offer)

    async def _send_table(self) -> None:
        if self._card:
            await self.send_json({"type": "table", "table": self._card})
