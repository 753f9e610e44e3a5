"""Adapters for what the lobby had in 0.1.0."""

from typing import Any

from lobby.chat.receivers import export_words, forget_words
from lobby.tables.receivers import export_table, unseat_deleted, unseat_inactive
from ratings.accounts.models import Player


def forget_player(player: Player, **_: Any) -> None:
    unseat_deleted(player)
    forget_words(player)


def export_player(player: Player, **_: Any) -> dict[str, Any]:
    return {**export_table(player), **export_words(player)}


def unseat_suspended(instance: Player, raw: bool, **_: Any) -> None:
    if not raw:
        unseat_inactive(instance)
