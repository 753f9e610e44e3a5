"""Tells a waiting player's socket, once it has asked, of people who wait at another table."""

import asyncio

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report
from config.lib.realtime.bus import Message
from game.live.match_part import BesideMatch
from lobby.gathering.limits import LOOK_EVERY_SECONDS
from lobby.gathering.offers import Offer, offers_for


class ElsewherePart(BesideMatch):
    handles = ("look_around",)

    _told: Offer | None = None

    @property
    def is_waiting(self) -> bool:
        return not self.match.room.state.seats and self.match.seat_before_start is not None

    async def handle(self, message: Message) -> None:
        if self.is_waiting and self.socket.player_id:
            _lookout.add(self, self.socket.player_id)

    async def closed(self) -> None:
        _lookout.remove(self)

    async def tell(self, offer: Offer | None) -> None:
        if offer != self._told:
            self._told = offer
            await self.socket.send_json({"type": "elsewhere", "offer": offer})


class Lookout:
    """One look serves all of this process's sockets."""

    def __init__(self) -> None:
        self._players: dict[ElsewherePart, int] = {}
        self._errand = Errand(self._keep_looking)

    def add(self, part: ElsewherePart, player: int) -> None:
        self._players[part] = player
        self._errand.keep_going()

    def remove(self, part: ElsewherePart) -> None:
        self._players.pop(part, None)

    async def _keep_looking(self) -> None:
        while self._players:
            try:
                await self._look()
            except Exception as error:
                report(error)
            await asyncio.sleep(LOOK_EVERY_SECONDS)

    async def _look(self) -> None:
        offers = await database.run(offers_for, set(self._players.values()))
        for part in list(self._players):
            if part in self._players:  # It may have closed while another was told.
                if not part.is_waiting:
                    self.remove(part)
                await part.tell(offers.get(self._players.get(part, 0)))


_lookout = Lookout()
