"""What is counted as it happens, and a last visit's part in an account."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from lobby.directory.presence import came_online
from lobby.monitoring import days, waits
from lobby.monitoring.models import LastVisit
from lobby.tables.models import Table
from lobby.tables.signals import standing_up, table_started
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, guest_signed_up


@receiver(post_save, sender=Player)
def count_newcomer(instance: Player, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and not instance.is_bot:
        pk, is_guest = instance.pk, instance.is_guest
        transaction.on_commit(lambda: days.count_newcomer(pk, is_guest), robust=True)


@receiver(guest_signed_up)
def count_guest_sign_up(**_: Any) -> None:
    days.count_guest_sign_up()


@receiver(came_online)
def count_visits(player_ids: Collection[int], **_: Any) -> None:
    days.count_visits(player_ids)


@receiver(table_started)
def note_start(table: Table, **_: Any) -> None:
    waits.note_start(table)


@receiver(standing_up)
def note_leaving(table: Table, numbers: Collection[int], is_idle: bool = False, **_: Any) -> None:
    waits.note_leaving(table, numbers, is_idle)


@receiver(exporting)
def export_last_visit(player: Player, **_: Any) -> dict[str, Any]:
    return {"last_visit": LastVisit.objects.filter(player=player).values("day", "is_first").first()}


@receiver(deleting)
def forget_last_visit(player: Player, **_: Any) -> None:
    LastVisit.objects.filter(player=player).delete()
