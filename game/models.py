"""Where Django looks for the models. Each is in its subject's folder."""

from game.fair_play.models import Examination
from game.statistics.models import CountedMatch, Recount
from game.storage.models import (
    LogEntry,
    Match,
    PackedLog,
    Participant,
    Server,
    SharedDeals,
    new_code,
)
from game.study.models import Review

__all__ = [
    "CountedMatch",
    "Examination",
    "LogEntry",
    "Match",
    "PackedLog",
    "Participant",
    "Recount",
    "Review",
    "Server",
    "SharedDeals",
    "new_code",
]
