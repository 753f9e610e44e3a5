"""A full `auto_start` table starts once its time has come and all its people answer the roll.

A server answers for the players whose sockets it has. An answer soon goes stale, so a server that
dies leaves nothing to clear up.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q

from config.lib import site_time
from config.lib.refusal import Refusal
from game.storage.models import Match, having_options
from lobby.starting.limits import ANSWER_SECONDS
from lobby.tables.changes import announce_change, locked
from lobby.tables.countdown import seconds_left
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table
from lobby.tables.owner import start_locked

# A player, and the one table for which their socket counts, or None for wherever they sit.
Presence = tuple[int, int | None]


class _Place(NamedTuple):
    pk: int
    table: int
    player: int | None
    taken_at: float
    answered_at: float | None
    is_awaited: bool

    def is_among(self, present: Collection[Presence]) -> bool:
        return (self.player, None) in present or (self.player, self.table) in present


def call_the_roll(present: Callable[[], Collection[Presence]], answered: set[int]) -> set[int]:
    """Takes the seats that this server answered for last time, and gives those of this time."""
    here, due = present(), _due_tables()
    ours = {place.pk for places in due.values() for place in places if place.is_among(here)}
    if settings.IS_EMBEDDED:
        answering = set()  # There is no other server to tell.
    else:
        answering = ours
        Seat.objects.filter(pk__in=answered - ours).update(answered_at=None)
        Seat.objects.filter(pk__in=ours).update(answered_at=site_time.now())
        # Read after writing, so that of two servers which answer at once, one sees both answers.
        due = _due_tables() if ours else {}
    for table, places in due.items():
        if any(place.pk in ours for place in places):
            missing = _missing(places, here)
            if not missing or _is_news(places, missing):
                _settle(table, present)
    return answering


def _due_tables(**which: int) -> dict[int, list[_Place]]:
    """One query, over the waiting tables alone."""
    seats = Seat.objects.filter(
        having_options({"auto_start": True}, "table__match__"),
        table__match__status=Match.Status.WAITING,
        held_for=None,
        **which,
    )
    tables: dict[int, list[_Place]] = {}
    for place in map(_Place._make, seats.values_list(*_Place._fields)):
        tables.setdefault(place.table, []).append(place)
    return {
        table: places
        for table, places in tables.items()
        if len(places) == len(SEATS) and not seconds_left(_filled_at(places))
    }


def _filled_at(places: Sequence[_Place]) -> float:
    return max(place.taken_at for place in places)


def _missing(places: Sequence[_Place], here: Collection[Presence]) -> set[int]:
    now = site_time.now()
    return {
        place.pk
        for place in places
        if place.player
        and not place.is_among(here)
        and abs(now - (place.answered_at or 0)) > ANSWER_SECONDS
    }


def _is_news(places: Sequence[_Place], missing: set[int]) -> bool:
    """Nobody is named as missing before every server has had its turn to answer."""
    all_have_answered = not seconds_left(_filled_at(places) + ANSWER_SECONDS)
    return all_have_answered and missing != {place.pk for place in places if place.is_awaited}


def _settle(pk: int, present: Callable[[], Collection[Presence]]) -> None:
    """Starts the table or says whom it waits for, if that still holds under its lock."""
    for seen in Table.objects.select_related("match").filter(pk=pk):
        with suppress(Refusal), locked(seen) as table:
            for places in _due_tables(table=pk).values():
                missing = _missing(places, present())
                if not missing:
                    start_locked(table)
                elif _is_news(places, missing):
                    newly = table.seats.filter(pk__in=missing, is_awaited=False)
                    newly.update(awaited_since=site_time.now())
                    table.seats.update(is_awaited=Q(pk__in=missing))
                    announce_change(table)
