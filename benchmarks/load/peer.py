"""boardgame.io's side of the benchmark, spoken to in Socket.IO's own framing."""

import asyncio
import os
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import orjson

from benchmarks.load.measure import SEATS, Table, measure
from benchmarks.load.sockets import Socket, in_parallel
from tests.support.server import free_port, wait_for

_SERVER = Path(__file__).parent.parent / "peer" / "server.js"
_EVENT = b"42/rack,"


class PeerTable(Table):
    def __init__(self, http: httpx.Client) -> None:
        super().__init__()
        self._id = http.post("/games/rack/create", json={"numPlayers": SEATS}).json()["matchID"]
        joins = ({"playerID": str(seat), "playerName": f"p{seat}"} for seat in range(SEATS))
        self._credentials = [
            http.post(f"/games/rack/{self._id}/join", json=join).json()["playerCredentials"]
            for join in joins
        ]
        self.sockets = [Socket(partial(self._hear, seat)) for seat in range(SEATS)]
        self._synced = asyncio.Semaphore(0)
        self._state: dict[str, Any] = {}

    async def connect(self, port: int) -> None:
        for socket in self.sockets:
            await socket.open(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
            await self._synced.acquire()

    def _hear(self, seat: int, text: bytes) -> None:
        socket = self.sockets[seat]
        if text.startswith(_EVENT):
            name, *arguments = orjson.loads(text[len(_EVENT) :])
            if name == "update":
                self._state = arguments[1]
                self.seat_has_move()
            elif name == "sync":
                self._state = arguments[1]["state"]
                self._synced.release()
        elif text == b"2":  # ping
            socket.send(b"3")
        elif text.startswith(b"0"):  # transport open
            socket.send(b"40/rack,")
        elif text.startswith(b"40"):  # namespace joined
            sync = ["sync", self._id, str(seat), self._credentials[seat], SEATS]
            socket.send(_EVENT + orjson.dumps(sync))

    def send_move(self) -> str:
        player = self._state["ctx"]["currentPlayer"]
        kind, arguments = ("discard", [0]) if self._state["G"]["drawn"] else ("draw", [])
        move = {
            "type": kind,
            "args": arguments,
            "playerID": player,
            "credentials": self._credentials[int(player)],
        }
        action = {"type": "MAKE_MOVE", "payload": move}
        update = ["update", action, self._state["_stateID"], self._id, player]
        self.sockets[int(player)].send(_EVENT + orjson.dumps(update))
        return kind


def _answers(http: httpx.Client) -> bool:
    try:
        return http.get("/games").is_success
    except httpx.TransportError:
        return False


async def run_peer(table_count: int, seconds: int) -> dict[str, object]:
    port = free_port()
    environment = os.environ | {"NODE_ENV": "production"}
    command = ["node", str(_SERVER), str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as node:  # noqa: ASYNC220
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}") as http:
                wait_for(lambda: _answers(http), what="boardgame.io")
                tables = [PeerTable(http) for _ in range(table_count)]
            await in_parallel((table.connect(port) for table in tables), at_once=50)
            return await measure(tables, [node.pid], seconds)
        finally:
            node.kill()
