"""Adapters for what the game's storage and services had in 0.1.0."""

from game import services
from game.engine.rules import Rules
from game.match.options import MatchOptions
from game.storage.models import Match


def create_match(
    *, hands: int, partners: bool, raising: bool, turn_seconds: int, private: bool
) -> Match:
    return services.new_match(MatchOptions(hands, Rules(partners, raising), turn_seconds, private))
