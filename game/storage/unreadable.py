"""A log that this code cannot read: it has a bug, or the log is newer than it, or is damaged."""

import logging
import traceback
from functools import lru_cache
from pathlib import Path
from typing import Self

from django.db import Error

from config.lib.refusal import Refusal
from game.storage.models import Match

logger = logging.getLogger(__name__)


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("damaged")


class Reading:
    """Turns any failure to make sense of a log into `Unreadable`. Every move passes through one."""

    def __init__(self, match_id: int) -> None:
        self.match_id = match_id
        self.seq: int | None = None  # the entry being read, so that the host is told which failed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if not isinstance(error, Exception) or isinstance(error, Error | Unreadable):
            return
        # The error's own text could quote a hidden tile.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = "/".join(Path(frame.filename).parts[-3:])
        entry = "" if self.seq is None else f", reading entry {self.seq}"
        _log_once(self.match_id, f"{type(error).__name__} at {place}:{frame.lineno}{entry}")
        raise Unreadable from None


@lru_cache(maxsize=4096)
def _log_once(match_id: int, fault: str) -> None:
    """A parked match is tried again every few seconds."""
    logger.error("The log of match %s is damaged, or too new to read: %s", match_id, fault)


def why_stopped(match: Match) -> Refusal:
    """What to tell whoever wants to play a match whose log could not be read."""
    if match.is_parked or match.status == Match.Status.WAITING:
        return Refusal("parked")
    return Refusal("given_up") if match.parked_at else Unreadable()
