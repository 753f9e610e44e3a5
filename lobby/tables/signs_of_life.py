"""Signs of life, by which a waiting seat is kept: a request, or an open socket."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from django.db import Error

from config.lib import site_time
from config.lib.realtime import database
from config.lib.realtime.background import Errand, report
from config.lib.realtime.socket import Socket
from config.lib.refusal import Refusal
from game.storage.models import Match
from lobby.tables.changes import announce_change, locked
from lobby.tables.limits import SEEN_EVERY_SECONDS, SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat


def note_sign_of_life(players: list[int]) -> None:
    now = site_time.now()
    due = Seat.objects.filter(
        player__in=players,
        seen_at__lt=now - SEEN_EVERY_SECONDS,
        table__match__status=Match.Status.WAITING,
    )
    # Looking first spares SQLite's one writer.
    if seats := list(due.select_related("table__match")):
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(seen_at=now)
        announce_tables_of(seat for seat in seats if seat.seen_at < now - SHOWN_IDLE_SECONDS)


def announce_tables_of(seats: Iterable[Seat]) -> None:
    """For seats that look different now, such as those that have become idle."""
    for table in {seat.table for seat in seats}:
        with suppress(Refusal), locked(table) as current:
            announce_change(current)


class Attendance:
    """Players with a socket open, vouched for all at once: to `vouch`, each `seconds`."""

    def __init__(
        self, vouch: Callable[[list[int]], None] = note_sign_of_life, seconds: float | None = None
    ) -> None:
        self._tell, self._seconds = vouch, seconds
        self._players: dict[Socket, int] = {}
        self._errand = Errand(self._vouch)

    def arrive(self, socket: Socket) -> None:
        if socket.player_id is None:
            return
        self._players[socket] = socket.player_id
        self._errand.keep_going()

    def depart(self, socket: Socket) -> None:
        self._players.pop(socket, None)

    async def _vouch(self) -> None:
        while self._players:
            await asyncio.sleep(self._seconds or SEEN_EVERY_SECONDS)
            try:
                await database.run(self._tell, list(self._players.values()))
            except Error as error:
                report(error)


attendance = Attendance()
