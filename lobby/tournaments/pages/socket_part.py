"""Keeps open pages up to date. A process reads each tournament once for all of them."""

import asyncio
import time

from django.db import Error

from config.lib.realtime import database
from config.lib.realtime.background import Errand, report, wait_at_most
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part, Socket
from config.lib.refusal import Refusal
from lobby.directory.feed import SENDS_AT_A_TIME
from lobby.tournaments.access import find_tournament
from lobby.tournaments.pages.following import Page, news_for

LOOK_EVERY_SECONDS = 2
# A page that asks cuts the wait short, but a rest is at least this, and this many times the work.
_LEAST_REST_SECONDS = 0.25
_RESTS_TIMES_THE_WORK = 3

# Its own, so that a large tournament keeps nobody waiting at a table's door.
_run = database.DatabaseThread("tournaments").run


def _timed_news(pages: list[Page]) -> tuple[list[tuple[Page, Message | None]], float]:
    began = time.thread_time()
    return news_for(pages), time.thread_time() - began


class Crier:
    """Runs only while someone listens."""

    def __init__(self) -> None:
        self._pages: dict[Socket, Page] = {}
        self._is_asked = asyncio.Event()
        self._errand = Errand(self._go_round)

    def add(self, socket: Socket, page: Page) -> None:
        self._pages[socket] = page
        self._is_asked.set()
        self._errand.keep_going()

    def remove(self, socket: Socket) -> None:
        self._pages.pop(socket, None)

    async def _go_round(self) -> None:
        while self._pages:
            self._is_asked.clear()
            work = 0.0
            try:
                work = await self._tell({page: socket for socket, page in self._pages.items()})
            except Error as error:
                report(error)
                for page in self._pages.values():
                    page.forget()
            await asyncio.sleep(max(_LEAST_REST_SECONDS, work * _RESTS_TIMES_THE_WORK))
            if not any(page.is_behind for page in self._pages.values()):
                await wait_at_most(self._is_asked, LOOK_EVERY_SECONDS - _LEAST_REST_SECONDS)

    async def _tell(self, sockets: dict[Page, Socket]) -> float:
        news, work = await _run(_timed_news, list(sockets))
        for count, (page, frame) in enumerate(news, start=1):
            socket = sockets[page]
            if self._pages.get(socket) is not page:
                continue  # It has asked anew meanwhile, with the stamps that it had then.
            if frame:
                await socket.send_json(frame)
            else:
                self.remove(socket)
                await socket.turn_away(Refusal("no_such_tournament"))
            if count % SENDS_AT_A_TIME == 0:
                await asyncio.sleep(0)  # Moves at the tables go first.
        return work


_crier = Crier()


class TournamentPart(Part):
    handles = ("follow",)

    async def prepare(self) -> None:
        code = self.socket.scope["url_route"]["kwargs"]["code"]
        self._id = (await database.run(find_tournament, code, self.socket.player_id)).pk

    async def handle(self, message: Message) -> None:
        has, socket = message.get("has", []), self.socket
        if not isinstance(has, list):
            raise Refusal("malformed", field="has")
        is_screen = message.get("screen") is True
        _crier.add(socket, Page(self._id, socket.player_id, socket.language, is_screen, has))

    async def closed(self) -> None:
        _crier.remove(self.socket)
