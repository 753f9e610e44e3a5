"""Makes notices of what happens at tables, and takes part in what happens to an account."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from lobby.notices.changes import drop, notify, refresh
from lobby.notices.models import Notice
from lobby.tables.models import Seat, Table
from lobby.tables.signals import sat_down, seat_lost, table_changed
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, renamed, renamed_by_staff


@receiver(table_changed)
def refresh_table(table: Table, **_: Any) -> None:
    refresh(player or invited for player, invited in table.seats.values_list("player", "held_for"))


@receiver(post_delete, sender=Seat)
def refresh_unseated(instance: Seat, **_: Any) -> None:
    refresh([instance.player_id, instance.held_for_id])


@receiver(seat_lost)
def tell_why(table: Table, player_id: int, why: str, cost: int = 0, **_: Any) -> None:
    notify(player_id, "removed", table=table.match.code, why=why, cost=cost)


@receiver(sat_down)
def forget_lost_seats(player_ids: list[int], **_: Any) -> None:
    """With a new seat, the loss of an earlier one matters only if it cost points."""
    drop(*player_ids, kind="removed", facts__cost=0)


@receiver(deleting)
def forget_notices(player: Player, **_: Any) -> None:
    drop(player.pk)
    for notice in Notice.objects.filter(facts__by=player.username):
        drop(notice.player_id, pk=notice.pk)


@receiver(renamed)
def rename_in_notices(player: Player, name: str, **_: Any) -> None:
    for notice in Notice.objects.filter(facts__by=player.username):
        Notice.objects.filter(pk=notice.pk).update(facts=notice.facts | {"by": name})
        refresh([notice.player_id])


@receiver(renamed_by_staff)
@transaction.atomic
def tell_new_name(player: Player, **_: Any) -> None:
    if not lock_players(player.pk)[player.pk].is_deleted:
        drop(player.pk, kind="renamed")
        notify(player.pk, "renamed", name=player.username)


@receiver(exporting)
def export_notices(player: Player, **_: Any) -> dict[str, Any]:
    notices = Notice.objects.filter(player=player).order_by("pk")
    return {"notices": [{"kind": notice.kind, **notice.facts} for notice in notices]}
