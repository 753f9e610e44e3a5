"""The live list. A process reads each change once, and encodes it once for each selection."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any, Protocol

import orjson
from django.db import Error

from config.lib.realtime import bus, database
from config.lib.realtime.background import Errand, report, wait_at_most
from lobby.directory.barring import barred, guarded_doors
from lobby.directory.listing import Selection, in_order
from lobby.tables.cards import Card, cards_of
from lobby.tables.changes import LOBBY_TOPIC
from lobby.tables.finding import listed_tables
from lobby.tables.welcome import Door, Newcomer, newcomers

# Changes that come within this time of an update wait for the next.
PACE_SECONDS = 0.5
# The wait grows with the frames sent, so that any crowd takes the same small share of a core.
REST_A_FRAME_SECONDS = 0.003
# Announcements may be dropped, and ratings move without one.
RELOAD_SECONDS = 30
SENDS_AT_A_TIME = 10


async def make_way() -> None:
    """Moves at the tables go first, and one takes several turns of the loop."""
    await asyncio.sleep(0.002)


class Watcher(Protocol):
    async def send_text(self, text: str) -> None: ...


@dataclass
class Audience:
    """The watchers of one selection, and what they were last shown."""

    watchers: set[Watcher] = field(default_factory=set)
    heading: dict[str, Any] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    _whole: str = ""

    def whole(self) -> str:
        self._whole = self._whole or self._frame(list(self.cards.values()))
        return self._whole

    def advance(self, selection: Selection, ordered: list[Card]) -> str | None:
        """Moves on to the list as it is now. Returns the frame with the difference, if any."""
        admitted = selection.among(ordered)
        shown = {card["id"]: card for card in admitted[selection.span]}
        changed = [card for code, card in shown.items() if self.cards.get(code) != card]
        heading = {"selection": selection.as_json(), "count": len(admitted), "order": list(shown)}
        if not changed and heading == self.heading:
            return None
        self.heading, self.cards, self._whole = heading, shown, ""
        return self._frame(changed)

    def _frame(self, cards: list[Card]) -> str:
        return orjson.dumps({"type": "lobby", **self.heading, "tables": cards}).decode()


@dataclass
class Member:
    """A logged-in watcher, and the tables that they were last told would refuse them."""

    player: Newcomer
    barred: dict[str, str] = field(default_factory=dict)


def _read(only: set[int] | None) -> dict[int, Card]:
    return cards_of(listed_tables() if only is None else listed_tables().filter(pk__in=only))


class Feed:
    """Runs only while someone watches."""

    def __init__(self) -> None:
        self._audiences: dict[Selection, Audience] = {}
        self._selections: dict[Watcher, Selection] = {}
        self._members: dict[Watcher, Member] = {}
        self._ordered: list[Card] | None = None
        self._doors: dict[str, Door] = {}
        self._changed: set[int] = set()
        self._has_news = asyncio.Event()
        self._errand = Errand(self._run)

    async def watch(
        self, watcher: Watcher, selection: Selection, player: Newcomer | None = None
    ) -> None:
        member = self._members.get(watcher) or (Member(player) if player else None)
        self.unwatch(watcher)
        if member:
            self._members[watcher] = member
        self._selections[watcher] = selection
        audience = self._audiences.setdefault(selection, Audience())
        audience.watchers.add(watcher)
        self._errand.keep_going()
        if self._ordered is not None:
            if not audience.heading:
                audience.advance(selection, self._ordered)
            await self._tell_barred(watcher, audience)
            await watcher.send_text(audience.whole())

    def unwatch(self, watcher: Watcher) -> None:
        self._members.pop(watcher, None)
        if selection := self._selections.pop(watcher, None):
            self._audiences[selection].watchers.discard(watcher)
            if not self._audiences[selection].watchers:
                del self._audiences[selection]

    async def _note(self, message: dict[str, Any]) -> None:
        self._changed.add(message["table"])
        self._has_news.set()

    async def _run(self) -> None:
        self._has_news = asyncio.Event()
        bus.subscribe(LOBBY_TOPIC, self._note)
        cards: dict[int, Card] = {}
        reload_at = 0.0
        try:
            while self._audiences:
                changed, self._changed = self._changed, set()
                self._has_news.clear()
                sent = 0
                try:
                    if time.monotonic() >= reload_at:
                        cards = await database.run(_read, None)
                        self._doors = await database.run(guarded_doors, cards.values())
                        await self._read_ratings()
                        reload_at = time.monotonic() + RELOAD_SECONDS
                    else:
                        fresh = await database.run(_read, changed)
                        doors = await database.run(guarded_doors, fresh.values())
                        for old in filter(None, (cards.pop(pk, None) for pk in changed)):
                            self._doors.pop(old["id"], None)
                        cards |= fresh
                        self._doors |= doors
                except Error as error:
                    report(error)
                    reload_at = 0.0
                else:
                    sent = await self._show(in_order(cards))
                await asyncio.sleep(PACE_SECONDS + sent * REST_A_FRAME_SECONDS)
                await wait_at_most(self._has_news, reload_at - time.monotonic())
        finally:
            bus.unsubscribe(LOBBY_TOPIC, self._note)
            self._ordered = None

    async def _show(self, ordered: list[Card]) -> int:
        """Returns how many frames that took."""
        self._ordered = ordered
        sends = [
            (watcher, audience, frame)
            for selection, audience in self._audiences.items()
            for frame in [audience.advance(selection, ordered)]
            for watcher in audience.watchers
        ]
        sent = 0
        for count, (watcher, audience, frame) in enumerate(sends, 1):
            if watcher in audience.watchers:
                sent += await self._tell_barred(watcher, audience)
                if frame:
                    await watcher.send_text(frame)
                    sent += 1
            if count % SENDS_AT_A_TIME == 0:
                await make_way()
        return sent

    async def _tell_barred(self, watcher: Watcher, audience: Audience) -> bool:
        """Before the cards, so that no seat is offered in between. False if nothing changed."""
        member = self._members.get(watcher)
        if member is None:
            return False
        told, member.barred = member.barred, barred(member.player, self._doors, audience.cards)
        if told == member.barred:
            return False
        await watcher.send_text(orjson.dumps({"type": "barred", "tables": member.barred}).decode())
        return True

    async def _read_ratings(self) -> None:
        if members := list(self._members.values()):
            players = await database.run(newcomers, {member.player.pk for member in members})
            for member in members:
                member.player = players.get(member.player.pk, member.player)


feed = Feed()
