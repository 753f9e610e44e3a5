"""Following a link from one waiting table to another."""

from django.db import transaction

from lobby.tables import seating
from lobby.tables.changes import locked, table_of
from lobby.tables.models import Table
from ratings.accounts.models import Player


@transaction.atomic
def move_to(table: Table, player: Player) -> None:
    """If they are refused here, they keep the seat that they had. It never leaves a match."""
    old = table_of(player.pk)
    if old is not None and old != table:
        # In one order, since two may be changing places.
        first, second = sorted((old, table), key=lambda one: one.pk)
        with locked(first), locked(second):
            seating.leave(old, player, only_before_start=True)
    seating.sit(table, player, only_before_start=True)
