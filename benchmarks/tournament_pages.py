"""What a tournament of 400 costs a server whose entrants all have its page open."""

import asyncio
import json
import tempfile
import time
from pathlib import Path

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.lobby.tournaments.staging import stage_round
from tests.support.accounts import Account, new_account
from tests.support.server import Server

ENTRANTS = 400
QUIET_SECONDS = 20


async def measure(server: Server, code: str, accounts: list[Account]) -> None:
    process = psutil.Process(server.process.pid)

    def used() -> float:
        return sum(process.cpu_times()[:2])

    async def hear(socket: ClientConnection, part: str) -> None:
        while part not in json.loads(await socket.recv()).get("parts", ()):
            pass

    async def follow(account: Account) -> ClientConnection:
        url = f"ws{server.url[4:]}/ws/tournaments/{code}/"
        socket = await connect(url, additional_headers=account.headers, proxy=None)
        await socket.send('{"do": "follow"}')
        return socket

    async def quiet(name: str) -> None:
        before = used()
        await asyncio.sleep(QUIET_SECONDS)
        print(f"{name}: {(used() - before) / QUIET_SECONDS:.1%} of a core")

    async def hear_scores(socket: ClientConnection) -> tuple[float, float]:
        heard: dict[str, float] = {}
        while not {"standings", "own"} <= heard.keys():
            parts = json.loads(await socket.recv()).get("parts", ())
            heard = dict.fromkeys(parts, time.monotonic()) | heard
        return heard["standings"], heard["own"]

    await quiet("no page open")
    sockets = [await follow(account) for account in accounts]
    await asyncio.gather(*(hear(socket, "own") for socket in sockets))
    await quiet(f"{ENTRANTS} pages open")
    hearing = asyncio.gather(*map(hear_scores, sockets))
    await asyncio.to_thread(server.call, stage_round, code, ENTRANTS)
    began, before = time.monotonic(), used()
    standings, own = (max(times) - began for times in zip(*await hearing, strict=True))
    print(f"after a round: standings in {standings:.1f} s, own places in {own:.1f} s")
    print(f"which took {used() - before:.1f} s of processor time")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        accounts = [new_account(server) for _ in range(ENTRANTS)]
        wanted = {"name": "Kupa", "rounds": 2, "hands": 3, "duplicate": True, "break_seconds": 600}
        code = accounts[0].post("/api/tournaments/", **wanted).json()["id"]
        for account in accounts:
            account.post(f"/api/tournaments/{code}/join/").raise_for_status()
        asyncio.run(measure(server, code, accounts))


if __name__ == "__main__":
    main()
