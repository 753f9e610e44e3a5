"""This process's sockets that count as being there, for a table that starts by itself."""

import asyncio

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report, wait_at_most
from config.lib.realtime.socket import Socket
from lobby.starting.auto_start import Presence, call_the_roll
from lobby.starting.limits import CALL_EVERY_SECONDS, PAUSE_AFTER_FAULT_SECONDS


class Roll:
    """It is called only while someone is on it, so keep it to those who wait."""

    def __init__(self) -> None:
        self._present: dict[Socket, Presence] = {}
        self._answered: set[int] = set()
        self._has_lost_one = asyncio.Event()
        self._errand = Errand(self._keep_calling)

    def arrive(self, socket: Socket, table: int | None = None) -> None:
        """Until `depart`. It counts at `table` alone, or without one wherever its player sits."""
        if socket.player_id is None or not socket.may_play:
            return
        self._present[socket] = socket.player_id, table
        self._errand.keep_going()

    def depart(self, socket: Socket) -> None:
        # An answer is taken back at once, before another server starts on the strength of it.
        if self._present.pop(socket, None) and self._answered:
            self._has_lost_one.set()

    def _who_is_here(self) -> set[Presence]:
        """Asked from the database's thread, so that no wait in its queue makes the answer old."""
        return set(self._present.copy().values())

    async def _keep_calling(self) -> None:
        while self._present or self._answered:
            await wait_at_most(self._has_lost_one, CALL_EVERY_SECONDS)
            self._has_lost_one.clear()
            try:
                self._answered = await database.run(
                    call_the_roll, self._who_is_here, self._answered
                )
            except Exception as error:
                report(error)
                await asyncio.sleep(PAUSE_AFTER_FAULT_SECONDS)


roll = Roll()
