"""Keeps lasting tables in step with their seats and with their makers' accounts."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from lobby.links import keeping, visits
from lobby.notices.changes import drop
from lobby.tables.models import Seat, Table
from lobby.tables.signals import began_lasting, table_changed
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, suspension_changed


@receiver(began_lasting)
def keep_within_bound(table: Table, **_: Any) -> None:
    keeping.make_room(table)


@receiver(post_save, sender=Seat)
def tell_of_visit(instance: Seat, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and instance.player:
        visits.tell_of(instance.table, instance.player)


@receiver(table_changed)
def forget_past_visit(table: Table, **_: Any) -> None:
    if table.maker_id:
        visits.forget_if_over(table)


@receiver(pre_delete, sender=Table)
def forget_visit_to_closed(instance: Table, **_: Any) -> None:
    visits.forget(instance)


@receiver(suspension_changed)
def disown_suspended(player: Player, **_: Any) -> None:
    if not player.is_active:
        keeping.disown(player)
        drop(player.pk, kind=visits.KIND)


@receiver(deleting)
def disown_deleted(player: Player, **_: Any) -> None:
    keeping.disown(player)
    drop(player.pk, kind=visits.KIND)
    Table.objects.filter(maker=player).update(maker=None)


@receiver(exporting)
def export_tables_made(player: Player, **_: Any) -> dict[str, Any]:
    made = Table.objects.filter(maker=player).order_by("pk")
    return {"private_tables": list(made.values_list("match__code", flat=True))}
