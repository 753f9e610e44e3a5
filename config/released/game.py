"""Adapters for what the game's storage and services had in 0.1.0."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from game import services
from game.engine.rules import Rules
from game.match.options import MatchOptions
from game.match.upgrades import entry_from
from game.storage import effects, unreadable
from game.storage.models import Match


def create_match(
    *, hands: int, partners: bool, raising: bool, turn_seconds: int, private: bool
) -> Match:
    return services.new_match(MatchOptions(hands, Rules(partners, raising), turn_seconds, private))


def reading(match: Match) -> AbstractContextManager[object]:
    return unreadable.Reading(match.pk)


def _effect_of(kind: str) -> Callable[[Match, dict[str, Any]], None]:
    def effect(match: Match, data: dict[str, Any]) -> None:
        entry = entry_from(kind, data)
        effects.EFFECTS[type(entry)](match, entry)

    return effect


EFFECTS = {shape.kind: _effect_of(shape.kind) for shape in effects.EFFECTS}
