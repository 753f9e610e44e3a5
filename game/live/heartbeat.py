"""Which servers are alive, and since when the service has been up without a break."""

import math
import time

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

from config.lib import site_time
from config.lib.realtime import database
from game.storage.models import Server

_MISSED_BEATS = 4  # after which a server counts as dead


class Heartbeat:
    def __init__(self) -> None:
        self.server_id = 0  # before the first beat; new again if others took us for dead
        self.servers: set[int] = set()
        self.up_since = 0.0
        self._beaten_at = -math.inf  # by `time.monotonic`
        self._breaks = self._stored_breaks = 0

    @property
    def is_steady(self) -> bool:
        """False while downtime may be passing, during which no clock may fire."""
        is_recent = time.monotonic() - self._beaten_at < _lifetime()
        return is_recent and self._breaks == self._stored_breaks

    def note_break(self) -> None:
        """A write has failed. Beats alone can miss a short outage, or fit on a full disk."""
        self._breaks += 1

    async def beat(self) -> None:
        breaks = self._breaks
        try:
            was_interrupted = breaks > self._stored_breaks
            own, servers, offset = await database.run_urgent(self._store_beat, was_interrupted)
        except Exception:
            self.note_break()
            raise
        site_time.follow(offset)  # With `up_since`, so that no clock sees a jump without its break.
        self.server_id, self.up_since, self.servers = own.pk, own.up_since, servers
        self._beaten_at, self._stored_breaks = own.seen_at - offset, breaks

    @transaction.atomic
    def _store_beat(self, was_interrupted: bool) -> tuple[Server, set[int], float]:
        # Locked in one order, so that servers beat one after another.
        servers = list(Server.objects.select_for_update(no_key=True).order_by("pk"))
        offset = site_time.read_offset(connection)
        now = time.monotonic() + offset
        alive = [server for server in servers if abs(now - server.seen_at) < _lifetime()]
        if settings.IS_EMBEDDED:  # Its data folder is locked, so any other server is dead.
            alive = [server for server in alive if server.pk == self.server_id]
        own = next((server for server in servers if server.pk == self.server_id), Server())
        is_unbroken = alive and not was_interrupted and not (own.pk and site_time.is_jump(offset))
        own.up_since = min(now, max(server.up_since for server in alive)) if is_unbroken else now
        own.seen_at = now
        own.save()
        for server in servers:
            if server is not own and server not in alive:
                server.delete()  # which leaves its matches for a sweep to take
        return own, {own.pk, *(server.pk for server in alive)}, offset


def living_servers() -> QuerySet[Server]:
    return Server.objects.filter(seen_at__gt=site_time.now() - _lifetime())


def _lifetime() -> float:
    return float(settings.HEARTBEAT_SECONDS * _MISSED_BEATS)


heartbeat = Heartbeat()
