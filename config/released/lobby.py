"""Adapters for what the lobby had in 0.1.0."""

from dataclasses import asdict, dataclass
from typing import Any

from game.match.options import USUAL_TURN, MatchOptions
from lobby.chat.receivers import export_words, forget_words
from lobby.tables import seating
from lobby.tables.models import Table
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


@dataclass(frozen=True)
class Options:
    hands: int
    partners: bool = False
    raising: bool = False
    turn_seconds: int = USUAL_TURN
    private: bool = False
    min_rating: int | None = None


def open_table(owner: Player, options: Options, number: int = 0) -> Table:
    chosen = asdict(options)
    min_rating = chosen.pop("min_rating")
    return seating.open_table(owner, MatchOptions.of(chosen), number, min_rating)
