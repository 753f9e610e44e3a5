"""A socket's parts in a table: its card and who sits where before the start, and its rematch."""

import asyncio

from django.utils import translation

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Socket
from game.live.match_part import BesideMatch
from lobby.tables.changes import rematch_offer, table_news, table_topic
from lobby.tables.company import trace_company
from lobby.tables.limits import ROLL_CALL_SECONDS
from lobby.tables.signs_of_life import Attendance, attendance, note_sign_of_life
from lobby.tables.succession import call_the_roll
from lobby.tables.welcome import refusal_at

_at_their_tables = Attendance(call_the_roll, ROLL_CALL_SECONDS)


class TablePart(BesideMatch):
    handles = ("attend",)
    # News may have been dropped, or be on its way behind a nonce that follows a `sit`.
    previews = ("sync", "ping", "nonce")

    _card: Message | None = None
    _told_barred: Message | None = None
    _is_in_sight = True

    @property
    def _is_waiting(self) -> bool:
        return not self.match.room.state.seats

    async def prepare(self) -> None:
        self.socket.listen(table_topic(self.match.match_id), self._hear)
        if self._is_waiting:
            attendance.arrive(self.socket)
            if self.socket.player_id:
                await database.run(note_sign_of_life, [self.socket.player_id])
            self._learn(await database.run(table_news, self.match.match_id))

    async def opened(self) -> None:
        await self._send_table()

    async def closed(self) -> None:
        attendance.depart(self.socket)
        self._is_in_sight = False
        self._answer_the_roll()

    async def handle(self, message: Message) -> None:
        self._is_in_sight = message.get("present") is not False
        self._answer_the_roll()

    def _answer_the_roll(self) -> None:
        is_there = self._is_in_sight and self._is_waiting  # One that was refused has no room.
        if is_there and self.match.seat_before_start is not None:
            _at_their_tables.arrive(self.socket)
        else:
            _at_their_tables.depart(self.socket)

    async def preview(self, message: Message) -> None:
        if self._is_waiting:
            await self._follow(await database.run(table_news, self.match.match_id))
            # A seat elsewhere and a rating change without any news of this table.
            if await self._barred() != self._told_barred:
                await self._send_table()

    async def _hear(self, news: Message) -> None:
        if news["type"] == "table":
            await self._follow(news)

    async def _follow(self, news: Message | None) -> None:
        seat = self.match.seat_before_start
        if not self._is_waiting:
            attendance.depart(self.socket)
        if self._learn(news) and self.match.is_greeted:
            if self._is_waiting and seat != self.match.seat_before_start:
                await self.match.send_snapshot()
            await self._send_table()

    def _learn(self, news: Message | None) -> bool:
        """False for news that is no newer than the last."""
        if news is None or (self._card and news["table"]["version"] <= self._card["version"]):
            return False
        self._card = news["table"]
        self.match.seat_before_start = dict(news["people"]).get(self.match.acting_player)
        self._answer_the_roll()
        return True

    async def _send_table(self) -> None:
        if self._card:
            barred = self._told_barred = await self._barred()
            await self.socket.send_json({"type": "table", "table": self._card, "barred": barred})

    async def _barred(self) -> Message | None:
        player = self.socket.player_id
        if player is None or not self._is_waiting or self.match.seat_before_start is not None:
            return None
        refusal = await database.run(refusal_at, self.match.match_id, player)
        with translation.override(self.socket.language):
            return refusal.as_json() if refusal else None


class RematchPart(BesideMatch):
    """Tells everyone at a finished table, in any role, where its company has gone."""

    handles = ("sync",)
    previews = ("ping",)  # News may have been dropped.

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self._followed: tuple[int, ...] = ()
        self._told: Message | None = None
        self._is_closed = False
        self._tracing = asyncio.Lock()

    @property
    def _is_over(self) -> bool:
        return self.match.room.state.outcome is not None

    async def opened(self) -> None:
        self.socket.listen(table_topic(self.match.match_id), self._hear)
        await self._send_offer()

    async def handle(self, message: Message) -> None:
        await self._send_offer()

    async def preview(self, message: Message) -> None:
        if self._is_over:
            await self._trace()

    async def closed(self) -> None:
        self._is_closed = True

    async def _hear(self, news: Message) -> None:
        if news["type"] == "rematch":
            await self.socket.send_json(news)
            await self._trace()

    async def _hear_of_company(self, news: Message) -> None:
        if news["type"] in ("table", "rematch"):
            await self._trace()

    async def _send_offer(self) -> None:
        if self._is_over:
            if offer := await database.run(rematch_offer, self.match.match_id):
                await self.socket.send_json(offer)
            self._told = None
            await self._trace()

    async def _trace(self) -> None:
        async with self._tracing:
            table, player = self.match.match_id, self.match.acting_player
            trail, news = await database.run(trace_company, table, player)
            if self._is_closed:
                return
            for following in set(trail).difference(self._followed):
                self._followed += (following,)
                self.socket.listen(table_topic(following), self._hear_of_company)
            if news != self._told and (news["table"] or self._told):
                self._told = news
                await self.socket.send_json(news)
