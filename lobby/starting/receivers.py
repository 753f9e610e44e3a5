"""Fetches a table's people when it fills."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from lobby.notices.signals import alerted
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table


@receiver(post_save, sender=Seat)
def alert_when_filled(instance: Seat, created: bool, raw: bool, **_: Any) -> None:
    if raw or not created or instance.held_for_id:
        return
    table = instance.table
    if not table.is_waiting or table.source:
        return
    sitting = list(table.seats.filter(held_for=None).values_list("player", flat=True))
    cause = instance.player_id or table.owner_id
    others = [player for player in sitting if player not in (None, cause)]
    if len(sitting) == len(SEATS) and others:
        alerted.send(Table, player_ids=others, kind="filled", facts={"table": table.match.code})
