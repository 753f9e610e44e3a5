"""How long a big tournament takes between rounds: `python -m benchmarks.tournament`.

Scripted entrants play on an embedded server. Each has a socket at /ws/me/, as a page has, and opens
its table's socket when a notice calls it there.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.support.accounts import Account, new_account
from tests.support.server import Server

_BREAK_SECONDS = 5
_PATIENCE_SECONDS = 120  # for a round


class Moment(NamedTuple):
    at: float
    server_cpu: float


@dataclass
class Times:
    """Of one round: when each entrant sat, and saw it end."""

    server: psutil.Process
    seated: list[Moment] = field(default_factory=list)
    ended: list[Moment] = field(default_factory=list)
    slowest_move: float = 0  # seconds until it was confirmed

    def now(self) -> Moment:
        return Moment(time.monotonic(), sum(self.server.cpu_times()[:2]))


def _socket(account: Account, path: str) -> connect:
    url = f"ws{account.url.removeprefix('http')}{path}"
    return connect(url, additional_headers=account.headers, proxy=None, open_timeout=60)


async def _compete(
    account: Account, me: ClientConnection, rounds: list[Times], think: float
) -> None:
    played: set[str] = set()
    for times in rounds:
        while True:
            notice = json.loads(await me.recv())
            if notice.get("kind") == "started" and notice["table"] not in played:
                break
        played.add(notice["table"])
        async with _socket(account, f"/ws/tables/{notice['table']}/") as table:
            await _play(table, times, think)


async def _play(table: ClientConnection, times: Times, think: float) -> None:
    """Draws and discards, so that the entrants leave the processor to the server."""
    view: dict[str, Any] = {}
    seat = sent_at = None
    async for frame in table:
        message = json.loads(frame)
        if message["type"] == "snapshot":
            view, seat = message["view"], message["seat"]
            times.seated.append(times.now())
        elif message["type"] == "event":
            view |= message["changes"] or {}
            if message["kind"] not in ("move", "match_end"):
                continue
            if sent_at:
                times.slowest_move = max(times.slowest_move, time.monotonic() - sent_at)
                sent_at = None
        elif message["type"] == "refused" and message["code"] != "stale":
            raise RuntimeError(f"a move was refused: {message}")
        else:
            continue
        if view["phase"] == "match_over":
            times.ended.append(times.now())
            return
        if view["turn"] == seat and view["legal"]:
            await asyncio.sleep(think)
            draws = view["phase"] == "draw"
            move = {"do": "draw"} if draws else {"do": "discard", "tile": view["rack"][-1]}
            await table.send(json.dumps(move | {"seq": message["seq"]}))
            sent_at = time.monotonic()


async def _hold(
    accounts: list[Account], path: str, rounds: list[Times], think: float
) -> dict[str, Any]:
    sockets = [await _socket(account, "/ws/me/") for account in accounts]
    began = time.monotonic()
    async with asyncio.timeout(_PATIENCE_SECONDS * len(rounds)):
        await asyncio.gather(
            asyncio.to_thread(lambda: accounts[0].post(f"{path}start/").raise_for_status()),
            *(_compete(one, me, rounds, think) for one, me in zip(accounts, sockets, strict=True)),
        )
    await asyncio.gather(*(socket.close() for socket in sockets))
    gaps = [(last.ended[-1], times.seated[-1]) for last, times in pairwise(rounds)]
    seated = [until.at - since.at - _BREAK_SECONDS for since, until in gaps]
    return {
        "start_to_all_seated": round(rounds[0].seated[-1].at - began, 2),
        "last_move_to_all_seated": [round(seconds, 2) for seconds in seated],
        "server_cpu_meanwhile": [round(b.server_cpu - a.server_cpu, 2) for a, b in gaps],
        "slowest_move": [round(times.slowest_move, 2) for times in rounds],
        "median": round(statistics.median(seated), 2),
        "worst": round(max(seated), 2),
    }


def measure(entrants: int, rounds: int, think: float, plain: bool) -> dict[str, Any]:
    """In seconds, and without the break."""
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        accounts = [new_account(server) for _ in range(entrants)]
        wanted = {"rounds": rounds, "hands": 1, "break_seconds": _BREAK_SECONDS}
        made = accounts[0].post("/api/tournaments/", name="Ölçüm", duplicate=not plain, **wanted)
        path = f"/api/tournaments/{made.raise_for_status().json()['id']}/"
        for account in accounts:
            account.post(f"{path}join/").raise_for_status()
        times = [Times(psutil.Process(server.process.pid)) for _ in range(rounds)]
        figures = asyncio.run(_hold(accounts, path, times, think))
        if "Traceback" in server.log:
            raise RuntimeError(server.log)
    return {"entrants": entrants, **figures}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=4, choices=range(2, 13), metavar="2..12")
    parser.add_argument("--think", type=float, default=0.3, help="seconds before each action")
    parser.add_argument("--plain", action="store_true", help="in place of duplicate")
    print(json.dumps(measure(**vars(parser.parse_args()))))
    return 0


if __name__ == "__main__":
    sys.exit(main())
