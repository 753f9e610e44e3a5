"""Picks up what a dead process or a dropped message left undone."""

import asyncio
import contextlib
import itertools
from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db import Error, transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from config.lib import site_time
from config.lib.realtime import database
from config.lib.realtime.background import report, spawn
from config.lib.refusal import Refusal
from game.live import rooms
from game.live.clock import Clock
from game.live.heartbeat import heartbeat
from game.match.duties import next_duty
from game.match.occasions import DAILY
from game.storage.models import LogEntry, Match

_ROOMS_AT_A_TIME = 50
_SWEEPS_TO_A_RETRY = 5  # of the parked matches
_sweeps = itertools.count()
# A match without a clock may rest all day, so only a server that has its player's socket keeps it.
_running = Match.objects.filter(status=Match.Status.RUNNING).exclude(occasion=DAILY)


async def keep(match_id: int, is_orphan: bool = False) -> None:
    """Runs the match's clock here. An orphan has had none for a while, so it gets fresh time."""
    with contextlib.suppress(Refusal):  # A later sweep tries again.
        async with rooms.visit(match_id) as room:
            await room.catch_up()
            await room.resume_if_interrupted(site_time.now() if is_orphan else 0)
            if room.clock is None and not room.closed_by:
                room.clock = Clock(room)
                room.clock.wind()


async def sweep() -> None:
    clocked = {
        match_id
        for match_id, room in rooms.loaded.items()
        if room.clock and room.state.options.has_clock
    }
    kept, parked, orphans = await database.run(_claim_matches, heartbeat.server_id)
    for match_id in (clocked - kept) & rooms.loaded.keys():
        rooms.loaded[match_id].stop_clock()
    resting = parked - orphans if next(_sweeps) % _SWEEPS_TO_A_RETRY else set()
    new = list(kept - clocked - resting)
    for first in range(0, len(new), _ROOMS_AT_A_TIME):
        some = new[first : first + _ROOMS_AT_A_TIME]  # together, so that they share commits
        await asyncio.gather(*(_take_up(match_id, match_id in orphans) for match_id in some))
    if not settings.IS_EMBEDDED:
        await _catch_up_on_dropped_messages()
    for count, room in enumerate(list(rooms.loaded.values())):
        if count % _ROOMS_AT_A_TIME == 0:
            await asyncio.sleep(0.001)  # Moves go first.
        with _sparing_other_matches():
            if not (room.state.options.has_clock or room.followers or next_duty(room.state)):
                room.stop_clock()
            if room.clock and room.is_interrupted():
                spawn(keep(room.match_id))
            # Unloaded only once its last socket's departure is in the log.
            if not room.note_presence():
                rooms.unload_if_unused(room)


async def _take_up(match_id: int, is_orphan: bool) -> None:
    with _sparing_other_matches():
        await keep(match_id, is_orphan)


@contextlib.contextmanager
def _sparing_other_matches() -> Iterator[None]:
    """One match's fault must not end the sweep. The database's does: it would fail them all."""
    try:
        yield
    except Error:
        raise
    except Exception as error:
        report(error)


def _claim_matches(server_id: int) -> tuple[set[int], set[int], set[int]]:
    """The running matches that are this server's to keep, the parked among them, and the new."""
    orphans: set[int] = set()
    if _running.filter(keeper=None).exists():
        with transaction.atomic():
            free = _running.filter(keeper=None).select_for_update(skip_locked=True, no_key=True)
            orphans = set(free.values_list("pk", flat=True))
            Match.objects.filter(pk__in=orphans).update(keeper=server_id)
    kept = dict(_running.filter(keeper=server_id).values_list("pk", "parked_at"))
    return set(kept), {match_id for match_id, since in kept.items() if since}, orphans


async def _catch_up_on_dropped_messages() -> None:
    loaded = dict(rooms.loaded)
    for match_id, head, parked_at in await database.run(_log_heads, list(loaded)):
        room = loaded.pop(match_id)
        if parked_at and room.state.is_running:
            await room.hear({"parked": True})
        elif head > room.state.seq:
            await room.hear({"after": head - 1})
    for room in loaded.values():
        await room.hear({"discarded": True})


def _log_heads(match_ids: list[int]) -> list[tuple[int, int, datetime | None]]:
    last = LogEntry.stored.filter(match=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    head = Coalesce(Subquery(last), "packed__last_seq")
    matches = Match.objects.filter(pk__in=match_ids).annotate(head=head)
    return list(matches.values_list("pk", "head", "parked_at"))
