"""A warm-up goes in the transaction that ends its player's wait."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from game.storage.models import Match
from lobby.tables.models import Seat, Table
from lobby.tables.signals import table_changed
from lobby.warm_ups.warming import drop


@receiver(table_changed)
def drop_at_the_start(table: Table, **_: Any) -> None:
    if table.is_running:
        drop(Match.objects.filter(warm_up_of__in=table.seats.values("player")))


@receiver(post_delete, sender=Seat)
def drop_with_the_seat(instance: Seat, **_: Any) -> None:
    if instance.player_id:
        drop(Match.objects.filter(warm_up_of=instance.player_id))
