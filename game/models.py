"""Where Django looks for the models. Each is in its subject's folder."""

from game.storage.models import LogEntry, Match, Participant, Server, new_code
from game.study.models import Review

__all__ = ["LogEntry", "Match", "Participant", "Review", "Server", "new_code"]
