"""A match in this process's memory, with the sockets here that follow it."""

import asyncio
import contextlib
import math
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

from django.conf import settings
from django.db import Error, OperationalError

from config.lib import site_time
from config.lib.realtime import bus, database
from config.lib.realtime.background import report, spawn
from config.lib.realtime.frames import encode
from config.lib.refusal import Refusal
from config.lib.retry import attempts
from game.live import parking, topics
from game.live.clock import Clock
from game.live.heartbeat import heartbeat
from game.live.writer import writer
from game.match import seating
from game.match.entries import Entry
from game.match.messages import advance
from game.match.state import MatchState
from game.match.upgrades import entry_from
from game.match.visible import View, public_view
from game.storage import log
from game.storage.unreadable import Reading, Unreadable


class Follower(Protocol):
    seat: int | None

    @property
    def acting_player(self) -> int | None: ...

    async def send_text(self, text: str) -> None: ...
    async def send_snapshot(self) -> None: ...
    async def turn_away(self, refusal: Refusal) -> None: ...


class Room:
    """The lock orders this process's writes. The log's unique key orders those of several."""

    def __init__(self, match_id: int, state: MatchState) -> None:
        self.match_id = match_id
        self.state = state
        self.followers: list[Follower] = []
        self.clock: Clock | None = None  # only in the process that keeps the match
        self.closed_by: str | None = None  # a refusal's code. The next visitor gets a new room.
        self._lock = asyncio.Lock()
        self._view: View | None = None  # until the state changes

    def public_view(self) -> View | None:
        """Built once for all the sockets that come together, as after a restart."""
        if self._view is None and self.state.hand:
            self._view = public_view(self.state)
        return self._view

    def check_open(self) -> None:
        if self.closed_by:
            raise Refusal(self.closed_by)

    def stop_clock(self) -> None:
        if self.clock:
            self.clock.stop()
        self.clock = None

    async def close(self, refusal: Refusal) -> None:
        self.closed_by = refusal.code
        self.stop_clock()
        for follower in list(self.followers):
            await follower.turn_away(refusal)

    async def _close_as_discarded(self) -> None:
        is_warm_up = self.state.options.warm_up_of is not None
        await self.close(Refusal("warm_up_over" if is_warm_up else "no_such_table"))

    async def _park(self) -> None:
        """The state may be half changed, so the room closes even if the database is down."""
        refusal = Refusal("server_error")
        self.closed_by = refusal.code
        try:
            refusal = await database.run(parking.park, self.match_id)
        finally:
            await self.close(refusal)

    async def commit(
        self,
        decide: Callable[[MatchState], list[Entry]],
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """Stores what `decide` makes of the latest state, and only then tells anyone.

        Nothing else is stored from this process while `first` prepares for it.
        """
        async with self._lock:
            if first:
                await first()
            try:
                await self._commit(decide)
            except Refusal as refusal:
                if refusal.code == "no_such_table" and not self.closed_by:
                    await self._close_as_discarded()
                raise
            except Error as error:
                report(error)
                if isinstance(error, OperationalError):
                    heartbeat.note_break()
                raise Refusal("not_stored") from None

    async def _commit(self, decide: Callable[[MatchState], list[Entry]]) -> None:
        for attempt in attempts():
            self.check_open()
            after, entries = self.state.seq, decide(self.state)
            if not entries:
                return
            with attempt:
                await writer.append(log.Append(self.match_id, after, entries))
                if not settings.IS_EMBEDDED:
                    news = {"after": after, "entries": [tuple(entry) for entry in entries]}
                    bus.tell_others(topics.match(self.match_id), news)
                await self._tell(entries)
                return
            await self._catch_up()
            if self.state.seq == after and not await database.run(log.exists, self.match_id):
                raise Refusal("no_such_table")

    async def catch_up(self) -> None:
        """Takes in whatever others have appended."""
        async with self._lock:
            await self._catch_up()

    async def catch_up_if_shared(self) -> None:
        """For an answer that must be current. A single process hears of everything anyway."""
        if not settings.IS_EMBEDDED:
            await self.catch_up()

    async def _catch_up(self) -> None:
        try:
            entries = await database.run(log.read_after, self.match_id, self.state.seq)
        except Unreadable:
            await self._park()
        else:
            await self._tell(entries)

    async def hear(self, news: dict[str, Any]) -> None:
        spawn(self._take_in(news))  # The bus must not wait for this room's lock.

    async def _take_in(self, news: dict[str, Any]) -> None:
        if news.get("discarded"):
            await self._close_as_discarded()
            return
        if news.get("parked"):
            await self.close(Refusal("parked"))
            return
        async with self._lock:
            if "signed_up" in news:
                await self._show_account(news["signed_up"], news["name"], bool(news.get("guest")))
            elif news["after"] == self.state.seq and (entries := _entries_in(news)):
                await self._tell(entries)
            elif news["after"] >= self.state.seq:
                await self._catch_up()

    async def _show_account(self, player: int, name: str, is_guest: bool) -> None:
        """A sign-up, or a new name. The log holds no names, so no entry says so."""
        if (number := self.state.seat_of(player)) is not None:
            seat = self.state.seats[number]
            seat.name, seat.is_guest = name, is_guest
            self._view = None
            for follower in list(self.followers):
                await follower.send_snapshot()

    async def _tell(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if self.closed_by:
                return
            try:
                with Reading(self.match_id) as reading:
                    reading.seq = self.state.seq + 1
                    self._view = None
                    event = advance(self.state, entry)
                    public = encode(event.public)
            except Unreadable:
                await self._park()
                return
            for follower in self.followers:
                own = event.private.get(follower.seat) if follower.seat is not None else None
                await follower.send_text(encode(own) if own else public)
            is_first_deal = entry.kind == "deal" and self.state.hand_number == 1
            if entry.kind in ("start", "leave", "join") or is_first_deal:
                await self._reseat(entry.kind)
        if self.clock:
            self.clock.wind()

    async def _reseat(self, kind: str) -> None:
        for follower in self.followers:
            before, follower.seat = follower.seat, self.state.seat_of(follower.acting_player)
            if kind == "deal" or (kind != "start" and follower.seat != before):
                await follower.send_snapshot()
        self.note_presence()

    def note_presence(self) -> bool:
        """Has the log say which players are connected here. False if it does already."""
        # A drop may have to wait its turn, and until then a sweep must keep coming by.
        is_outdated = not self.closed_by and bool(self._presence(self.state, math.inf))
        if is_outdated:
            spawn(self._commit_quietly(lambda state: self._presence(state, site_time.now())))
        return is_outdated

    def _presence(self, state: MatchState, now: float) -> list[Entry]:
        connected = [follower.acting_player for follower in self.followers]
        return seating.presence(state, heartbeat.server_id, connected, now)

    def is_interrupted(self) -> bool:
        return bool(self._resumption(self.state))

    async def resume_if_interrupted(self, up_since: float = 0) -> None:
        await self.commit(lambda state: self._resumption(state, up_since))

    def _resumption(self, state: MatchState, up_since: float = 0) -> list[Entry]:
        up_since = max(up_since, heartbeat.up_since)
        return seating.resume(state, heartbeat.servers, up_since, site_time.now())

    async def _commit_quietly(self, decide: Callable[[MatchState], list[Entry]]) -> None:
        """A failure is logged already, and the next sweep tries again."""
        with contextlib.suppress(Refusal):
            await self.commit(decide)


def _entries_in(news: dict[str, Any]) -> list[Entry]:
    """None if they are not there, or not understood: then the log itself is asked."""
    with contextlib.suppress(Exception):
        return [entry_from(kind, data) for kind, data in news["entries"]]
    return []
