"""The matches in this process's memory: those that it keeps, and those that its sockets follow."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from config.lib.realtime import bus, database
from config.lib.refusal import Refusal
from game.live import topics
from game.live.parking import load_or_park_all
from game.live.room import Room
from game.match.state import MatchState

loaded: dict[int, Room] = {}
_loading: dict[int, asyncio.Future[Room]] = {}
_visitors: Counter[int] = Counter()
_states = database.SharedLookup(load_or_park_all)


@asynccontextmanager
async def visit(match_id: int) -> AsyncIterator[Room]:
    try:
        yield await enter(match_id)
    finally:
        leave(match_id)


async def enter(match_id: int) -> Room:
    """The match's room, which stays loaded until `leave`. That is due even after a Refusal."""
    _visitors[match_id] += 1
    if match_id in loaded and loaded[match_id].closed_by:
        _unload(loaded[match_id])
    if match_id not in loaded and match_id not in _loading:
        _loading[match_id] = asyncio.ensure_future(_load(match_id))
    return loaded.get(match_id) or await asyncio.shield(_loading[match_id])


def leave(match_id: int) -> None:
    _visitors[match_id] -= 1
    if not _visitors[match_id]:
        del _visitors[match_id]


async def _load(match_id: int) -> Room:
    missed = []

    async def note(news: bus.Message) -> None:
        missed.append(news)

    topic = topics.match(match_id)
    bus.subscribe(topic, note)
    try:
        state = await _states.get(match_id)
        if not isinstance(state, MatchState):
            raise state or Refusal("no_such_table")
        room = Room(match_id, state)
        bus.subscribe(topic, room.hear)
    finally:
        bus.unsubscribe(topic, note)
        del _loading[match_id]
    loaded[match_id] = room
    for news in missed:
        await room.hear(news)
    return room


def unload_if_unused(room: Room) -> None:
    if room.closed_by or not (room.followers or room.clock or room.match_id in _visitors):
        _unload(room)


def _unload(room: Room) -> None:
    bus.unsubscribe(topics.match(room.match_id), room.hear)
    if loaded.get(room.match_id) is room:
        del loaded[room.match_id]
