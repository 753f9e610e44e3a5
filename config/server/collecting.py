"""Runs Python's cycle collector in rounds too short to hold up a table.

Left to itself, it waits until far more objects were made than freed. Tables free as many as
they make, so by then the young ones are the whole recent state of every table.
"""

import asyncio
import gc
import sys

YOUNG_ROUND_SECONDS = 0.1
_NEVER = 2**30
_BETWEEN_ROUNDS = 100_000  # new objects. With fewer, those of a restart would be walked twice.
_FEW_SOCKETS = 200
_GROWTH = 1.25
_BLOCKS_A_CONNECTION = 350  # of memory, with its share of a table


class CycleCollector:
    closed_sockets = 0
    _blocks = _connections = 0  # after the last full round

    def start(self, loop: asyncio.AbstractEventLoop) -> None:
        gc.collect()
        gc.freeze()  # What start-up made lives for good, and need never be walked again.
        gc.set_threshold(_BETWEEN_ROUNDS, 10, _NEVER)
        self._blocks = sys.getallocatedblocks()
        self._collect_young(loop)

    def _collect_young(self, loop: asyncio.AbstractEventLoop) -> None:
        gc.collect(1)
        loop.call_later(YOUNG_ROUND_SECONDS, self._collect_young, loop)

    def collect_if_due(self, open_connections: int) -> None:
        """A full round takes time for each open socket, so it waits until it has as much to free.

        A closed socket leaves cycles, and so does a request that was under way in a young round.
        """
        accounted_for = _BLOCKS_A_CONNECTION * max(0, open_connections - self._connections)
        has_grown = sys.getallocatedblocks() > _GROWTH * self._blocks + accounted_for
        if has_grown or self.closed_sockets >= max(_FEW_SOCKETS, open_connections):
            gc.collect()
            self.closed_sockets = 0
            self._blocks, self._connections = sys.getallocatedblocks(), open_connections
