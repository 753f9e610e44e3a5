"""Who is online: whoever has a socket open on any server. Each server stores its own players."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection, Iterable

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report, wait_at_most
from config.lib.realtime.socket import Part
from game.live.heartbeat import heartbeat, living_servers
from game.storage.models import Server
from lobby.directory.limits import LINGER_SECONDS, STORE_EVERY_SECONDS
from lobby.directory.models import Presence

_PLAYERS_A_QUERY = 500

came_online = Signal()  # player_ids. After the commit, in the thread that stored them.


def presences() -> QuerySet[Presence]:
    return Presence.objects.filter(server__in=living_servers())


def online_among(player_ids: Iterable[int]) -> set[int]:
    return set(presences().filter(player__in=list(player_ids)).values_list("player", flat=True))


def store(server: int, come: Collection[int], gone: Collection[int]) -> None:
    leaving = list(gone)
    with transaction.atomic(), connection.cursor() as cursor:
        # In SQL, since after a restart everyone comes at once.
        cursor.executemany(
            "INSERT INTO lobby_presence (player_id, server_id) VALUES (%s, %s)"
            " ON CONFLICT DO NOTHING",
            [(player, server) for player in come],
        )
        for first in range(0, len(leaving), _PLAYERS_A_QUERY):
            some = leaving[first : first + _PLAYERS_A_QUERY]
            Presence.objects.filter(server=server, player__in=some).delete()
    if come:
        came_online.send_robust(Presence, player_ids=come)


def take_stock(server: int) -> set[int]:
    """Clears away what dead servers have left, and returns the players stored for this one."""
    orphans = Presence.objects.exclude(server__in=Server.objects.all())
    if orphans.exists():  # Looking first spares SQLite's one writer.
        orphans.delete()
    return set(Presence.objects.filter(server=server).values_list("player", flat=True))


class Register:
    """This server's players. One task stores the differences, and nothing if there are none."""

    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._leaving: dict[int, float] = {}  # when each counts as gone, by `time.monotonic`
        self._stored: set[int] = set()
        self._stock_of: set[int] | None = None  # the servers that lived when stock was taken
        self._has_arrivals = asyncio.Event()
        self._errand = Errand(self._work)

    def arrive(self, player: int) -> None:
        self._sockets[player] += 1
        self._leaving.pop(player, None)
        if player not in self._stored:
            self._has_arrivals.set()
        self._errand.keep_going()

    def depart(self, player: int) -> None:
        self._sockets[player] -= 1
        if not self._sockets[player]:
            del self._sockets[player]
            self._leaving[player] = time.monotonic() + LINGER_SECONDS

    async def _work(self) -> None:
        while True:
            self._has_arrivals.clear()
            try:
                if heartbeat.is_steady:
                    await self.settle()
            except Error as error:
                report(error)
            await asyncio.sleep(STORE_EVERY_SECONDS)
            await wait_at_most(self._has_arrivals, STORE_EVERY_SECONDS)

    async def settle(self) -> None:
        # A server that the others took for dead has a new id, and so is among other servers.
        server, servers = heartbeat.server_id, heartbeat.servers
        stock_of, self._stock_of = self._stock_of, None  # A failed write may have been stored.
        if stock_of != servers:
            self._stored = await database.run(take_stock, server)
        now = time.monotonic()
        self._leaving = {player: at for player, at in self._leaving.items() if at > now}
        here = self._sockets.keys() | self._leaving.keys()
        if here != self._stored:
            before, self._stored = self._stored, here
            await database.run(store, server, here - before, before - here)
        self._stock_of = servers


_register = Register()


class PresencePart(Part):
    """Goes after every part that may refuse a socket, so that a refused one counts for nothing."""

    _player: int | None = None

    async def opened(self) -> None:
        self._player = self.socket.player_id
        if self._player:
            _register.arrive(self._player)

    async def closed(self) -> None:
        if self._player:
            _register.depart(self._player)
