"""Where players sit and the notices that still matter to them, read for many at once."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from game.storage.models import Match
from lobby.notices.models import Notice
from lobby.tables.cards import cards_of
from lobby.tables.models import Seat, Table

Facts = dict[str, Any]
_Found = Iterator[tuple[int, Facts]]
Source = Callable[[Collection[int]], _Found]


class Standing(NamedTuple):
    seat: Facts | None
    notices: list[Facts]

    @property
    def is_waiting(self) -> bool:
        return self.seat is not None and self.seat["status"] == Match.Status.WAITING


def seats_of(players: Collection[int]) -> dict[int, Facts]:
    match = ("table__match__code", "table__match__status", "table__match__parked_at")
    rows = Seat.objects.filter(player__in=players).values_list(
        "player", *match, "table__match__rated"
    )
    seats = {
        player: {"table": code, "status": status, "parked": parked_at is not None, "rated": rated}
        for player, code, status, parked_at, rated in rows
    }
    _add_awaited({p: seat for p, seat in seats.items() if seat["status"] == Match.Status.WAITING})
    return seats


def _add_awaited(waiting: dict[int, Facts]) -> None:
    """To a seat at a table that is about to start by itself: the others whom it waits for."""
    theirs = Seat.objects.filter(player__in=waiting, table__match__more_options__auto_start=True)
    places = list(theirs.values_list("player", "table", "number"))
    cards = cards_of(Table.objects.filter(pk__in=[table for _, table, _ in places]))
    for player, table, own in places:
        if (card := cards.get(table)) and card["starts_in"] is not None:
            others = [number for number in card["awaited"] if number != own]
            waiting[player]["awaited"] = [card["seats"][number]["name"] for number in others]


def _rematches(players: Collection[int]) -> _Found:
    holds = Seat.objects.filter(held_for__in=players, table__match__status=Match.Status.WAITING)
    holds = holds.filter(held_by=None)
    before = Table.objects.filter(rematch=OuterRef("table")).values("match__code")[:1]
    rows = holds.order_by("pk").values_list(
        "held_for", "table__match__code", "table__owner__username", Subquery(before)
    )
    for player, code, owner, after in rows:
        yield player, {"kind": "rematch", "table": code, "by": owner, "after": after}


def _stored(players: Collection[int]) -> _Found:
    rows = Notice.objects.filter(player__in=players).order_by("pk")
    for player, pk, kind, facts in rows.values_list("player", "pk", "kind", "facts"):
        yield player, {"kind": kind, "id": pk, **facts}


SOURCES: list[Source] = [_stored, _rematches]


def standings_of(players: Collection[int]) -> dict[int, Standing]:
    seats = seats_of(players)
    standings = {player: Standing(seats.get(player), []) for player in players}
    for source in SOURCES:
        for player, notice in source(players):
            standings[player].notices.append(notice)
    for seat, notices in standings.values():
        if seat and seat["status"] == Match.Status.RUNNING:
            notices.append({"kind": "started", "table": seat["table"]})
    return standings
