"""Paces the chores that walk every connection.

Such a walk holds up every table for as long as 25 ms when there are 4,000.
"""

import gc
from collections.abc import Callable
from typing import Any

from config.server.event_loop import reactor

REAPING_SECONDS = 5
PING_CHECK_SECONDS = 2
# Of silence, so that a dead connection is noticed within half a minute.
PING_AFTER_SECONDS = 7 * PING_CHECK_SECONDS
DROP_AFTER_SECONDS = 14 * PING_CHECK_SECONDS
_CHECKED_AT_ONCE = 100
_FEW_SOCKETS = 200


def check_in_batches(connections: list[Any], check: Callable[[list[Any]], None]) -> None:
    for first in range(0, len(connections), _CHECKED_AT_ONCE):
        some = connections[first : first + _CHECKED_AT_ONCE]
        reactor.callLater(PING_CHECK_SECONDS * first / len(connections), check, some)


class CycleCollector:
    """A closed socket leaves cycles that are too old for the collector's usual rounds."""

    closed_sockets = 0

    def collect_if_due(self, open_connections: int) -> None:
        # A full round takes time for each open socket, so it waits until as many have closed.
        if self.closed_sockets >= max(_FEW_SOCKETS, open_connections):
            self.closed_sockets = 0
            gc.collect()
