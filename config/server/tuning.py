"""Keeps a server's chores and threads out of its tables' way."""

import asyncio
import ctypes
import platform
import sys
from collections.abc import Callable
from typing import Any

REAPING_SECONDS = 5
PING_CHECK_SECONDS = 2
# Of silence, so that a dead connection is noticed within half a minute.
PING_AFTER_SECONDS = 7 * PING_CHECK_SECONDS
DROP_AFTER_SECONDS = 14 * PING_CHECK_SECONDS
_CHECKED_AT_ONCE = 100
_TURN_SECONDS = 0.001
_M_ARENA_MAX = -8


def tune_threads() -> None:
    # The loop gives up the interpreter at each send, and by default a busy thread keeps it 5 ms.
    sys.setswitchinterval(_TURN_SECONDS)
    # Or each thread keeps a heap of its own, though they only run in turns.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def check_in_batches(connections: list[Any], check: Callable[[list[Any]], None]) -> None:
    """One walk of 4,000 connections would hold up every table for as long as 25 ms."""
    loop = asyncio.get_running_loop()
    for first in range(0, len(connections), _CHECKED_AT_ONCE):
        some = connections[first : first + _CHECKED_AT_ONCE]
        loop.call_later(PING_CHECK_SECONDS * first / len(connections), check, some)
