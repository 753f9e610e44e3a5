"""What else may go on at a server while its tables play."""

import asyncio
import itertools

from benchmarks.load.site import Site
from benchmarks.load.sockets import Socket, in_parallel
from tests.support.accounts import new_account
from tests.support.matches import stage_match

_MOST_LOBBY_CHANGES = 1000


async def watch_lobby(site: Site, count: int) -> "asyncio.Task[None]":
    """Onlookers in the lobby, where a table opens or closes every second."""
    ports = itertools.cycle(site.ports)

    async def watch() -> None:
        socket = Socket(lambda _: None)
        await socket.open(f"ws://127.0.0.1:{next(ports)}/ws/lobby/")
        socket.send(b'{"do": "count"}')

    await in_parallel((watch() for _ in range(count)), at_once=50)
    host = await asyncio.to_thread(new_account, site.servers[0])

    async def open_and_close_tables() -> None:
        for _ in range(_MOST_LOBBY_CHANGES):
            opened = await asyncio.to_thread(host.post, "/api/tables/", hands=3)
            await asyncio.sleep(1)
            await asyncio.to_thread(host.post, f"/api/tables/{opened.json()['id']}/leave/")
            await asyncio.sleep(1)

    return asyncio.create_task(open_and_close_tables())


def seat_experts(site: Site, tables: int) -> None:
    """Three experts a table. Its person never connects, so a stand-in takes the fourth seat."""
    for _ in range(tables):
        seats = [new_account(site.servers[0]), "expert", "expert", "expert"]
        stage_match(site.servers[0], seats, hands=11, turn_seconds=15)
