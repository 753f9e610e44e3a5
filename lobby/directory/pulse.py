"""Tells the lobby's sockets who else is here. A process counts once for all of them."""

import asyncio
from collections.abc import Collection

from django.db import Error

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report, wait_at_most
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part, Socket
from lobby.directory.census import Census, Counts
from lobby.directory.feed import REST_A_FRAME_SECONDS, SENDS_AT_A_TIME, make_way
from lobby.directory.limits import COUNT_EVERY_SECONDS
from lobby.directory.listing import Selection

# A newcomer cuts the wait for the next count short, but not below this.
_LEAST_REST_SECONDS = 0.25


def _count(readers: Collection[int]) -> tuple[Census, int]:
    return Census(readers), Selection(to_watch=True).tables().count()


class Pulse:
    """Runs only while someone listens."""

    def __init__(self) -> None:
        self._told: dict[Socket, Counts | None] = {}
        self._has_newcomer = asyncio.Event()
        self._errand = Errand(self._run)

    def add(self, socket: Socket) -> None:
        self._told.setdefault(socket, None)
        self._has_newcomer.set()
        self._errand.keep_going()

    def remove(self, socket: Socket) -> None:
        self._told.pop(socket, None)

    async def _run(self) -> None:
        while self._told:
            self._has_newcomer.clear()
            sent = 0
            try:
                sent = await self._tell(list(self._told))
            except Error as error:
                report(error)
            await asyncio.sleep(_LEAST_REST_SECONDS + sent * REST_A_FRAME_SECONDS)
            await wait_at_most(self._has_newcomer, COUNT_EVERY_SECONDS - _LEAST_REST_SECONDS)

    async def _tell(self, sockets: list[Socket]) -> int:
        """Returns how many frames that took."""
        readers = {socket.player_id for socket in sockets if socket.player_id}
        census, to_watch = await database.run(_count, readers)
        sent = 0
        for socket in sockets:
            others = census.counts(without=socket.player_id) | {"to_watch": to_watch}
            if self._told.get(socket, others) != others:
                self._told[socket] = others
                await socket.send_json({"type": "others", **others})
                sent += 1
                if sent % SENDS_AT_A_TIME == 0:
                    await make_way()
        return sent


_pulse = Pulse()


class PulsePart(Part):
    handles = ("count",)

    async def handle(self, message: Message) -> None:
        _pulse.add(self.socket)

    async def closed(self) -> None:
        _pulse.remove(self.socket)
