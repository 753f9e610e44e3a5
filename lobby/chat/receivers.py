"""The chat's part in what happens to an account."""

from typing import Any

from django.dispatch import receiver

from config.lib.realtime import bus
from lobby.chat import moderation
from lobby.chat.models import ChatLine, Report
from lobby.tables.changes import table_topic
from ratings.accounts.models import Player
from ratings.accounts.signals import (
    deleting,
    erasing_names,
    exporting,
    guest_signed_up,
    renamed_by_staff,
)


@receiver(deleting)
def forget_words(player: Player, **_: Any) -> None:
    moderation.forget(player)


@receiver(erasing_names)
def erase_from_notes(erase: Any, concerning: Any, **_: Any) -> None:
    erase(Report.objects.filter(concerning("accused", "reporter")), "made_at", "note")


@receiver([guest_signed_up, renamed_by_staff])
def show_new_name(player: Player, **_: Any) -> None:
    spoken_at = ChatLine.objects.filter(author=player).values_list("table", flat=True)
    for table in spoken_at.distinct():
        bus.announce(table_topic(table), {"type": "authors"})


@receiver(exporting)
def export_words(player: Player, **_: Any) -> dict[str, Any]:
    return moderation.export(player)
