"""The time by which deadlines, absences and allowances are counted, in seconds since 1970.

It follows the database's clock, which is the one that all servers share. Between readings it runs
on by itself, so when a system clock is set, it jumps only where `follow` is called.
"""

import time
from typing import Any

# How far ahead another process's times can be, unless a clock was set back since.
SLACK_SECONDS = 5
_PRECISION_SECONDS = 0.25

_offset: float | None = None  # from `time.monotonic`; None until this process follows a reading


def now() -> float:
    return time.time() if _offset is None else time.monotonic() + _offset


def read_offset(connection: Any) -> float:
    """Asks the database's clock. The answer stays the same for as long as it fits."""
    before = time.monotonic()
    reference = _database_time(connection)
    least, most = reference - time.monotonic(), reference - before
    if _offset is not None and least - _PRECISION_SECONDS < _offset < most + _PRECISION_SECONDS:
        return _offset
    return (least + most) / 2


def is_jump(offset: float) -> bool:
    return abs(time.monotonic() + offset - now()) > SLACK_SECONDS / 2


def follow(offset: float) -> None:
    global _offset
    _offset = offset


def _database_time(connection: Any) -> float:
    if connection.vendor != "postgresql":
        return time.time()
    with connection.cursor() as cursor:
        cursor.execute("SELECT extract(epoch FROM clock_timestamp())")
        return float(cursor.fetchone()[0])
