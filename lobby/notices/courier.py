"""Keeps this process's sockets at /ws/me/ in step with the database.

The bus only says whose standing to read. It may drop that, so all are read again now and then:
those who wait at a table every time, since a start cannot wait, and the others in turns.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice

from config.lib.realtime import bus, database
from config.lib.realtime.background import report, spawn, wait_at_most
from lobby.notices.changes import TOPIC
from lobby.notices.limits import PLAYERS_A_QUERY, REREAD_AT_MOST, REREAD_SECONDS
from lobby.notices.reading import Standing, standings_of
from lobby.tables.signs_of_life import note_sign_of_life

Reader = Callable[[Standing], Awaitable[None]]


class Courier:
    """One task does all the reading, so that no older standing can overtake a newer one."""

    def __init__(self) -> None:
        self._readers: dict[int, list[Reader]] = {}  # in the order of their turns
        self._waiting: set[int] = set()
        self._due: set[int] = set()
        self._has_work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def add(self, player: int, reader: Reader) -> None:
        if self._task is None:
            bus.subscribe(TOPIC, self._hear)
            self._task = spawn(self._work())
        self._readers.setdefault(player, []).append(reader)
        self.call_on([player])

    def remove(self, player: int, reader: Reader) -> None:
        self._readers[player].remove(reader)
        if not self._readers[player]:
            del self._readers[player]
            self._waiting.discard(player)

    def call_on(self, players: Iterable[int]) -> None:
        self._due.update(player for player in players if player in self._readers)
        if self._due:
            self._has_work.set()

    async def _hear(self, news: bus.Message) -> None:
        self.call_on(news["players"])

    async def _work(self) -> None:
        while True:
            reread_at = time.monotonic() + REREAD_SECONDS
            while (rest := reread_at - time.monotonic()) > 0:
                await wait_at_most(self._has_work, rest)
                self._has_work.clear()
                if self._due:
                    await self._deliver()
            self._reread()

    def _reread(self) -> None:
        in_turn = list(islice(self._readers, REREAD_AT_MOST))
        for player in in_turn:
            self._readers[player] = self._readers.pop(player)
        self.call_on([*in_turn, *self._waiting])

    async def _deliver(self) -> None:
        players = [self._due.pop() for _ in range(min(len(self._due), PLAYERS_A_QUERY))]
        try:
            for player, standing in (await database.run(_visit, players)).items():
                if standing.is_waiting and player in self._readers:
                    self._waiting.add(player)
                else:
                    self._waiting.discard(player)
                for reader in list(self._readers.get(player, ())):
                    await reader(standing)
        except Exception as error:
            report(error)
        self.call_on(())


def _visit(players: list[int]) -> dict[int, Standing]:
    standings = standings_of(players)
    if waiting := [player for player, standing in standings.items() if standing.is_waiting]:
        note_sign_of_life(waiting)
    return standings


courier = Courier()
