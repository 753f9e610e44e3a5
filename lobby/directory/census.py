"""How many people are online, and how many of them play or wait. No bot of any kind counts."""

import math
import threading
import time
from collections import Counter
from collections.abc import Collection

from django.db.models import Case, Count, F, OuterRef, Subquery, When

from game.storage.models import Match
from lobby.directory.limits import COUNT_EVERY_SECONDS
from lobby.directory.presence import presences
from lobby.tables.models import Seat
from ratings.accounts.models import Player

Counts = dict[str, int]

# A count is used for this many times as long as it took, so a small site's is always fresh.
_THRIFT = 50


class Census:
    """One query, whose cost follows those online. It keeps the `readers` apart from the rest."""

    def __init__(self, readers: Collection[int] = ()) -> None:
        people = Player.objects.filter(pk__in=presences().values("player"), is_bot=False)
        stage = Seat.objects.filter(player=OuterRef("pk")).values("table__match__status")
        rows = people.values_list(Subquery(stage), Case(When(pk__in=readers, then=F("pk"))))
        self._by_stage: Counter[str | None] = Counter()
        self._readers: dict[int | None, str | None] = {}
        for status, reader, count in rows.annotate(Count("pk")):
            self._by_stage[status] += count
            if reader:
                self._readers[reader] = status

    def counts(self, without: int | None = None) -> Counts:
        """`without` is one of the readers, who is no company for themselves."""
        stages = self._by_stage.copy()
        if without in self._readers:
            stages[self._readers[without]] -= 1
        return {
            "people": stages.total(),
            "playing": stages[Match.Status.RUNNING],
            "waiting": stages[Match.Status.WAITING],
        }


class RecentCounts:
    """Shared by a process's requests, however many there are."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counts = {}
        self._stale_at = -math.inf

    def get(self) -> Counts:
        with self._lock:
            if (began := time.monotonic()) >= self._stale_at:
                self._counts = Census().counts()
                ended = time.monotonic()
                self._stale_at = ended + min((ended - began) * _THRIFT, COUNT_EVERY_SECONDS)
            return self._counts


recent_counts = RecentCounts()
