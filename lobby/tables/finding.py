"""The public tables, as the lobby's list and quick play look for them."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.storage.models import Match, having_options
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table


def listed_tables() -> QuerySet[Table]:
    """The index on a match's status keeps finished tables out of the way."""
    live = (Match.Status.WAITING, Match.Status.RUNNING)
    return Table.objects.filter(match__status__in=live, match__private=False)


def tables_with(options: Mapping[str, Any], free: bool) -> QuerySet[Table]:
    """Those with a free seat first, or with `free` those alone. Then the newest.

    With `open_bots`, a bot's seat is as good as free.
    """
    seats = Seat.objects.filter(table=OuterRef("pk"))
    last_seat = seats.order_by("number")[len(SEATS) - 1 :]
    has_no_open_bot = having_options({"open_bots": False}, "match__") | ~Exists(
        seats.exclude(bot="")
    )
    tables = listed_tables().filter(having_options(options, "match__"))
    is_full = (Exists(last_seat) & has_no_open_bot) | Q(match__parked_at__isnull=False)
    tables = tables.alias(full=is_full).order_by("full", "-pk")
    return tables.filter(full=False) if free else tables
