"""Finding a table, locking it for a change, and telling its sockets and the lobby of one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from config.lib import site_time
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from game.match.occasions import CONTESTS
from game.services import lock_match
from game.storage.models import Match
from lobby.tables.cards import card_of
from lobby.tables.models import Seat, Table
from lobby.tables.signals import table_changed

LOBBY_TOPIC = "lobby"


def table_topic(pk: int) -> str:
    return f"lobby.table.{pk}"


def find_table(code: str) -> Table:
    tables = Table.objects.select_related("match")
    # PostgreSQL refuses even to compare some text, such as a NUL.
    table = tables.filter(match__code=code).first() if code.isalnum() else None
    if table is None:
        raise Refusal("no_such_table")
    return table


def table_of(player_id: int) -> Table | None:
    return Table.objects.select_related("match").filter(seats__player=player_id).first()


def contests_of(player_id: int) -> QuerySet[Table]:
    """The running ones in which they play, with or without a `Seat`."""
    return Table.objects.select_related("match").filter(
        match__status=Match.Status.RUNNING,
        match__occasion__in=CONTESTS,
        match__participants__player=player_id,
        match__participants__left=False,
    )


def alone_with_bots(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Those in a running match that is nothing to anyone else, so that leaving it harms nobody."""
    people = Seat.objects.filter(table=OuterRef("table"), player__isnull=False)
    return seats.filter(
        ~Exists(people.exclude(pk=OuterRef("pk"))),
        table__match__status=Match.Status.RUNNING,
        table__match__rated=False,
        table__source="",
    )


@contextmanager
def locked(table: Table) -> Iterator[Table]:
    """A transaction in which nothing else changes this table. Gives the table as it is now."""
    with transaction.atomic():
        # If it has closed meanwhile, finding it says so.
        with suppress(Refusal):
            lock_match(table.match)
        yield find_table(table.match.code)


def table_news(pk: int) -> dict[str, Any] | None:
    """The table's card, and who sits where, from which each socket finds its own seat."""
    card = card_of(pk)
    if card is None:
        return None
    people = Seat.objects.filter(table=pk, player__isnull=False).values_list("player", "number")
    return {"type": "table", "table": card, "people": [list(person) for person in people]}


def rematch_offer(pk: int) -> dict[str, Any] | None:
    """The rematch of this table, while it still waits for its players."""
    offered = Table.objects.filter(pk=pk, rematch__match__status=Match.Status.WAITING)
    offered = offered.filter(rematch__owner__isnull=False)
    found = offered.values_list("rematch__match__code", "rematch__owner__username").first()
    return {"type": "rematch", "table": found[0], "by": found[1]} if found else None


def announce_change(table: Table) -> None:
    Table.objects.filter(pk=table.pk).update(version=F("version") + 1, attended_at=site_time.now())
    if news := table_news(table.pk):
        bus.announce(table_topic(table.pk), news)
    if not table.match.private:
        bus.announce(LOBBY_TOPIC, {"table": table.pk})
    table_changed.send(Table, table=table)
