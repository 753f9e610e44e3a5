"""A commit on the event loop itself, for SQLite on a disk that flushes at once.

There the way to the log's thread and back would be up to a sixth of a move's CPU.
"""

import atexit
import time
from collections.abc import Sequence

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from game.storage import log

_QUICK_SECONDS = 0.0007  # on average, since now and then a commit includes a checkpoint
_MOST_OVERTIME_SECONDS = 0.02
_REST_SECONDS = 10


class LoopCommit:
    """It never waits for the write lock, and rests once slow commits have held up the loop."""

    def __init__(self) -> None:
        self._database: BaseDatabaseWrapper | None = None
        self._overtime = 0.0
        self._rests_until = 0.0  # by `time.monotonic`

    def connect(self) -> None:
        """In a thread, as Django demands. From then on only the loop uses that connection."""
        if self._database is None:
            database = connections.create_connection("default")
            with database.cursor() as cursor:
                cursor.execute("PRAGMA busy_timeout = 0")
            atexit.register(database.connection.close)
            self._database = database

    def stores(self, appends: Sequence[log.Append]) -> bool:
        """False leaves them to the log's thread, which also finds out what is wrong."""
        began_at = time.monotonic()
        if self._database is None or began_at < self._rests_until:
            return False
        try:
            log.insert(appends, self._database)
        except Exception:
            return False
        finally:
            self._note(began_at, time.monotonic())
        return True

    def _note(self, began_at: float, now: float) -> None:
        self._overtime = max(0, self._overtime + now - began_at - _QUICK_SECONDS)
        if self._overtime > _MOST_OVERTIME_SECONDS:
            self._overtime, self._rests_until = 0, now + _REST_SECONDS
