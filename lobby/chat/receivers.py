"""The chat's part in what happens to an account."""

from typing import Any

from django.dispatch import receiver

from lobby.chat import moderation
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting


@receiver(deleting)
def forget_words(player: Player, **_: Any) -> None:
    moderation.forget(player)


@receiver(exporting)
def export_words(player: Player, **_: Any) -> dict[str, Any]:
    return moderation.export(player)
