"""Signs of life, by which a waiting seat is kept: a request, or an open socket."""

import asyncio
import time

from django.db import Error

from game.live import database
from game.live.background import report, spawn
from game.live.socket import GuardedSocket
from game.models import Match
from lobby.limits import SEEN_EVERY_SECONDS
from lobby.models import Seat


def note_sign_of_life(players: list[int]) -> None:
    now = time.time()
    due = Seat.objects.filter(
        player__in=players,
        seen_at__lt=now - SEEN_EVERY_SECONDS,
        table__match__status=Match.Status.WAITING,
    )
    # Looking first spares SQLite's one writer.
    if seats := list(due.values_list("pk", flat=True)):
        Seat.objects.filter(pk__in=seats).update(seen_at=now)


class Attendance:
    """The players with a socket at a waiting table or in the lobby, vouched for all at once."""

    def __init__(self) -> None:
        self._players: dict[GuardedSocket, int] = {}
        self._task: asyncio.Task[None] | None = None

    def arrive(self, socket: GuardedSocket) -> None:
        if socket.player_id is None:
            return
        self._players[socket] = socket.player_id
        if self._task is None or self._task.done():
            self._task = spawn(self._vouch())

    def depart(self, socket: GuardedSocket) -> None:
        self._players.pop(socket, None)

    async def _vouch(self) -> None:
        while self._players:
            await asyncio.sleep(SEEN_EVERY_SECONDS)
            try:
                await database.run(note_sign_of_life, list(self._players.values()))
            except Error as error:
                report(error)


attendance = Attendance()
