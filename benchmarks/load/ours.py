"""mini101's side of the benchmark: four players a table, each with its view and one socket.

That is all that the page of a match with other people keeps open: see notices/page.js.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

import orjson

from benchmarks.load.measure import SEATS, Table
from benchmarks.load.sockets import Socket
from tests.support.matches import simple_action


class OurTable(Table):
    def __init__(self, code: str, sessions: Sequence[str]) -> None:
        super().__init__()
        self._code, self._sessions = code, sessions
        self.sockets = [Socket(partial(self._hear, seat)) for seat in range(SEATS)]
        self._views: list[dict[str, Any]] = [{} for _ in range(SEATS)]
        self._seq = 0
        self._all_present = asyncio.Event()
        self.is_over = asyncio.Event()

    async def connect(self, ports: Sequence[int]) -> None:
        """With several servers, each table's seats are shared out among them."""
        self._all_present.clear()
        await asyncio.gather(
            *(
                socket.open(
                    f"ws://127.0.0.1:{ports[seat % len(ports)]}/ws/tables/{self._code}/",
                    cookie=f"sessionid={self._sessions[seat]}",
                )
                for seat, socket in enumerate(self.sockets)
            )
        )
        await self._all_present.wait()

    @property
    def lost_sockets(self) -> int:
        return sum(not socket.is_open for socket in self.sockets)

    def disconnect(self) -> None:
        for socket in self.sockets:
            socket.close()
        for view in self._views:
            view.clear()

    def _hear(self, seat: int, text: bytes) -> None:
        message, view = orjson.loads(text), self._views[seat]
        if message["type"] == "refused":
            self.tally.failures[f"refused: {message['code']}"] += 1
        elif message["type"] in ("snapshot", "event"):
            self._seq = max(self._seq, message["seq"])
            view.update(message.get("view") or message["changes"])
            if message.get("kind") != "move":
                self._hear_other(seat, message.get("kind"))
            elif message["by"] == "player":
                self.seat_has_move()
            else:
                self.tally.failures[f"played by the {message['by']}"] += 1

    def _hear_other(self, seat: int, kind: str | None) -> None:
        view = self._views[seat]
        if view["phase"] == "match_over":
            self.is_over.set()
        elif view["phase"] == "hand_over" and kind in ("hand_end", None):
            self.sockets[seat].send(b'{"do": "ready"}')
        if all(self._views) and all(holder["state"] == "present" for holder in view["seats"]):
            self._all_present.set()

    def send_move(self) -> str | None:
        seat = self._views[0]["turn"]
        view = self._views[seat]
        if view["phase"] == "hand_over":
            self.tally.failures["missed"] += 1
        if not view["legal"]:
            return None
        action = simple_action(view)
        self.sockets[seat].send(orjson.dumps(action | {"seq": self._seq}))
        return str(action["do"])
