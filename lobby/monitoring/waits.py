"""How long people sit at a waiting table, and what comes of it."""

import logging
import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from config.lib import site_time
from game.storage.models import Match
from lobby.directory.presence import presences
from lobby.monitoring.limits import PRACTICE_SECONDS, WAIT_WINDOWS, WAITS_SAMPLED
from lobby.monitoring.models import Wait
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table

logger = logging.getLogger(__name__)

_DAY = 24 * 3600


class Summary(NamedTuple):
    people: int
    seconds: list[int]  # of the latest, the shortest first

    def quantile(self, share: float) -> int:
        return self.seconds[math.ceil(share * len(self.seconds)) - 1]


def note_start(table: Table) -> None:
    with _harmless():
        seats = list(table.seats.select_related("player"))
        is_all_people = all(seat.player and not seat.player.is_bot for seat in seats)
        outcome = Wait.Outcome.PEOPLE if is_all_people else Wait.Outcome.BOTS
        Wait.objects.bulk_create(
            _wait(table, seat, outcome, site_time.now()) for seat in _waiters(table, seats)
        )


def note_leaving(table: Table, numbers: Collection[int], is_idle: bool) -> None:
    with _harmless():
        for seat in _waiters(table, list(table.seats.select_related("player"))):
            if seat.number in numbers:
                until = seat.seen_at if is_idle else site_time.now()
                _store_unless_moved(seat, _wait(table, seat, Wait.Outcome.GAVE_UP, until))


def waiting_now() -> QuerySet[Seat]:
    """The seats of those who are online, each with its `since`. The longest wait comes first."""
    seats = Seat.objects.filter(
        player__in=presences().values("player"),
        player__is_bot=False,
        table__match__status=Match.Status.WAITING,
        taken_at__gt=0,
    )
    return seats.annotate(since=Coalesce("waiting_since", "taken_at")).order_by("since")


def summary(outcome: str, private: bool, days: int) -> Summary:
    # With `in`, since SQLite would not search the index by a bare boolean.
    waits = Wait.objects.filter(
        outcome=outcome, private__in=[private], ended_at__gt=site_time.now() - days * _DAY
    )
    latest = sorted(waits.order_by("-ended_at").values_list("seconds", flat=True)[:WAITS_SAMPLED])
    return Summary(len(latest) if len(latest) < WAITS_SAMPLED else waits.count(), latest)


def prune() -> None:
    Wait.objects.filter(ended_at__lt=site_time.now() - max(WAIT_WINDOWS) * _DAY).delete()


@contextmanager
def _harmless() -> Iterator[None]:
    """A savepoint, so that on PostgreSQL too the table's own change outlives a failure here."""
    try:
        with transaction.atomic():
            yield
    except Exception:
        logger.exception("A wait was not recorded")


def _waiters(table: Table, seats: list[Seat]) -> list[Seat]:
    # A seat that an early release filled has no time.
    people = [seat for seat in seats if seat.player and not seat.player.is_bot and seat.taken_at]
    if table.source or not people:
        return []
    soon = since(people[0]) + PRACTICE_SECONDS
    is_practice = sum(bool(seat.bot) and seat.taken_at < soon for seat in seats) == len(SEATS) - 1
    return [] if is_practice else people


def since(seat: Seat) -> float:
    return seat.waiting_since or seat.taken_at


def _wait(table: Table, seat: Seat, outcome: str, until: float) -> Wait:
    seconds = max(0, round(until - since(seat)))
    ended_at = math.floor(site_time.now())  # SQLite stores a whole number in half the room.
    return Wait(private=table.match.private, outcome=outcome, ended_at=ended_at, seconds=seconds)


def _store_unless_moved(old: Seat, wait: Wait) -> None:
    """Only the commit shows whether they went to another table, where the same wait goes on."""

    @_harmless()
    def store() -> None:
        if not Seat.objects.filter(player=old.player_id).update(waiting_since=since(old)):
            wait.save()

    transaction.on_commit(store)
