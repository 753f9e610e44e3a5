"""Where Django looks for the models. Each is in its subject's folder."""

from game.fair_play.models import Examination
from game.storage.models import LogEntry, Match, Participant, Server, new_code
from game.study.models import Review

__all__ = ["Examination", "LogEntry", "Match", "Participant", "Review", "Server", "new_code"]
