"""Keeps the standings in step with each account."""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from ratings.accounts.models import Player
from ratings.accounts.signals import exporting, suspension_changed
from ratings.ledger.standings import rerank


@receiver(post_save, sender=Player)
def rerank_saved(
    instance: Player, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    # A dump that is being loaded brings its own standings.
    if raw:
        return
    saved = set(update_fields or ())
    if (created and instance.matches_played) or saved & set(Player.LEDGER_FIELDS):
        rerank(instance.pk)


@receiver(suspension_changed)
def rerank_suspended(player: Player, **_: Any) -> None:
    rerank(player.pk)


@receiver(exporting)
def export_changes(player: Player, **_: Any) -> dict[str, Any]:
    changes = player.changes.order_by("id").values(
        *("match", "created_at", "hands", "partners", "private"),
        *("kind", "fled", "place", "total", "points", "rating_after"),
    )
    return {"rating_changes": list(changes)}
