"""Finishes 1,000 matches at a time on one server, and shows its memory after each round.

Run it as `python -m benchmarks.load.memory`.
"""

import asyncio

from benchmarks.load.measure import Tally, resident_mb
from benchmarks.load.ours import OurTable
from benchmarks.load.site import running_site
from benchmarks.load.sockets import in_parallel

_ROUNDS = 3
_MATCHES = 1000
_AT_ONCE = 100
_MOVES_LEFT = 10


async def finish(table: OurTable, ports: list[int]) -> None:
    await table.connect(ports)
    while not table.is_over.is_set():
        if not table.is_waiting:
            table.offer_move(Tally())
        await asyncio.sleep(0.05)
    table.disconnect()


async def main() -> None:
    with running_site() as site:
        print(f"at the start: {resident_mb(site.pids)} MB")
        for done in range(_AT_ONCE, _ROUNDS * _MATCHES + 1, _AT_ONCE):
            tables = site.prepare_tables(_AT_ONCE, hand=11, moves_left=_MOVES_LEFT)
            await in_parallel((finish(table, site.ports) for table in tables), _AT_ONCE)
            if done == _AT_ONCE or done % _MATCHES == 0:
                await asyncio.sleep(14)  # for the server to unload and reap them
                print(f"after {done} matches: {resident_mb(site.pids)} MB", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
