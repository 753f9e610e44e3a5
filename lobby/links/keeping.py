"""The private tables that an account keeps, and how they come to close."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from config.lib import site_time
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.storage.models import Match
from lobby.links.limits import TABLES_KEPT
from lobby.tables import lasting, seating
from lobby.tables.cards import cards_of
from lobby.tables.changes import announce_change, locked
from lobby.tables.models import Seat, Table
from lobby.tables.signals import standing_up
from ratings.accounts.models import Player


def _waiting() -> QuerySet[Table]:
    people = Seat.objects.filter(table=OuterRef("pk"), player__isnull=False)
    tables = Table.objects.filter(match__status=Match.Status.WAITING).select_related("match")
    return tables.alias(has_people=Exists(people))


def _spent() -> QuerySet[Table]:
    return _waiting().filter(lasts_until__lte=site_time.now(), has_people=False)  # type: ignore[misc]


def kept_by(player_id: int) -> list[dict[str, Any]]:
    """Newest first. One whose day is over is listed for as long as someone sits at it."""
    tables = _waiting().filter(maker=player_id).exclude(pk__in=_spent()).order_by("-pk")
    ends, now = dict(tables.values_list("pk", "lasts_until")), site_time.now()
    cards = cards_of(tables.filter(pk__in=ends))
    return [
        {"table": card, "seconds_left": max(0, round((ends[pk] or now) - now))}
        for pk, card in cards.items()
    ]


def make_room(newest: Table) -> None:
    """Ends the day of the maker's tables beyond the bound: the oldest, and empty ones first."""
    now = site_time.now()
    others = _waiting().filter(maker=newest.maker_id, lasts_until__gt=now).exclude(pk=newest.pk)
    beyond = others.order_by("-has_people", "-pk")[TABLES_KEPT - 1 :]  # type: ignore[misc]
    if ending := list(beyond.values_list("pk", flat=True)):
        # The sweep closes them, since their locks must not be taken after the maker's.
        Table.objects.filter(pk__in=ending).update(lasts_until=now)


@retry_deadlocks
def close_own(table: Table, maker: Player) -> None:
    """For good. Whoever else sits there is told."""
    with locked(table) as table:
        if table.maker_id != maker.pk:
            raise Refusal("not_maker")
        if not table.is_waiting:
            raise Refusal("already_started" if table.is_running else "match_over")
        own = table.seats.filter(player=maker)
        standing_up.send(Table, table=table, numbers=[seat.number for seat in own])
        own.delete()
        seating.close(table)


@retry_deadlocks
def close_spent() -> None:
    for seen in list(_spent()):
        with suppress(Refusal), locked(seen) as table:
            _close_if_spent(table)


def disown(maker: Player) -> None:
    """Their tables last no longer. Those who sit at one keep it until they leave."""
    for seen in list(_waiting().filter(maker=maker)):
        with suppress(Refusal), locked(seen) as table:
            table.maker, table.lasts_until = None, site_time.now()
            table.save(update_fields=["maker", "lasts_until"])
            announce_change(table)
            _close_if_spent(table)


def _close_if_spent(table: Table) -> None:
    if not lasting.lasts(table) and not table.seats.filter(player__isnull=False).exists():
        seating.close(table)
