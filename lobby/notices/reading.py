"""Where players sit and the notices that still matter to them, read for many at once."""

import math
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from config.lib import site_time
from game.storage.models import Match
from lobby.notices.models import Notice
from lobby.tables.cards import cards_of
from lobby.tables.changes import alone_with_bots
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
    match = ("code", "status", "parked_at", "rated", "more_options")
    alone = Exists(alone_with_bots(Seat.objects.filter(pk=OuterRef("pk"))))
    rows = Seat.objects.filter(player__in=players).values_list(
        "player", "table", "number", alone, *(f"table__match__{column}" for column in match)
    )
    seats, may_start = {}, []
    for player, table, number, is_alone, code, status, parked_at, rated, options in rows:
        seat = {"table": code, "status": status, "parked": parked_at is not None, "rated": rated}
        seats[player] = seat
        if is_alone:
            seat["alone"] = True
        if status == Match.Status.WAITING and options.get("auto_start"):
            may_start.append((seat, table, number))
    if may_start:
        _add_awaited(may_start)
    return seats


def _add_awaited(places: list[tuple[Facts, int, int]]) -> None:
    """To each seat whose table is about to start by itself: the others whom it waits for."""
    cards = cards_of(Table.objects.filter(pk__in=[table for _, table, _ in places]))
    for seat, table, own in places:
        if (card := cards.get(table)) and card["starts_in"] is not None:
            others = [number for number in card["awaited"] if number != own]
            seat["awaited"] = [card["seats"][number]["name"] for number in others]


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
        if facts.get("until", math.inf) > site_time.now():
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
