"""Puts a waiting player's sockets on the roll: their table's, and their own."""

from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part
from game.live.match_part import BesideMatch
from game.storage.models import Match
from lobby.notices.courier import courier
from lobby.notices.reading import Standing
from lobby.starting.roll import roll
from lobby.tables.changes import table_topic


class AtTablePart(BesideMatch):
    async def opened(self) -> None:
        if not self.match.room.state.seats:
            roll.arrive(self.socket, self.match.match_id)
            self.socket.listen(table_topic(self.match.match_id), self._hear)

    async def closed(self) -> None:
        roll.depart(self.socket)

    async def _hear(self, news: Message) -> None:
        if news["type"] == "table" and news["table"]["status"] != Match.Status.WAITING:
            roll.depart(self.socket)


class OnSitePart(Part):
    """For /ws/me/. It reads along with the notices, and so costs no query."""

    _player = 0

    async def opened(self) -> None:
        if self.socket.player_id:
            self._player = self.socket.player_id
            courier.add(self._player, self._follow)

    async def closed(self) -> None:
        if self._player:
            courier.remove(self._player, self._follow)
            self._player = 0
        roll.depart(self.socket)

    async def _follow(self, standing: Standing) -> None:
        if self._player and standing.seat and standing.seat["status"] == Match.Status.WAITING:
            roll.arrive(self.socket)
        else:
            roll.depart(self.socket)
