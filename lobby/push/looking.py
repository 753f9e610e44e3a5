"""Whether a player sees the news on a page, so that it need not be pushed.

An open socket proves nothing, since a hidden or frozen tab keeps its own. So the player's pages are
asked about each alert, and only an answer holds it back.
"""

import asyncio
from functools import cache as once

from django.core.cache import cache

from config.lib.realtime import bus
from config.lib.realtime.socket import Part
from config.lib.refusal import Refusal
from lobby.push.alerts import KINDS, Alert
from lobby.push.limits import REPEAT_SECONDS

_TOPIC = "alerts"
_OPEN_QUESTIONS = 8

_parts: dict[int | None, list["LookingPart"]] = {}


def ask_pages(alert: Alert, players: list[int]) -> None:
    question = {"type": "alert", "id": alert["id"], "shown_at": KINDS[alert["kind"]].shown_at}
    bus.announce(_TOPIC, {"players": players, "question": question})


def has_noticed(player: int, alert: Alert) -> bool:
    return bool(cache.get(_key(player, alert["id"])))


def _key(player: int | None, alert_id: str) -> str:
    return f"push.noticed.{player}.{alert_id}"


@once
def _listen() -> None:
    bus.subscribe(_TOPIC, _hear)


async def _hear(news: bus.Message) -> None:
    for part in [part for player in news["players"] for part in _parts.get(player, ())]:
        await part.ask(news["question"])


class LookingPart(Part):
    handles = ("noticed",)

    _asked: tuple[str, ...] = ()

    async def prepare(self) -> None:
        _listen()
        _parts.setdefault(self.socket.player_id, []).append(self)

    async def closed(self) -> None:
        if others := [part for part in _parts.pop(self.socket.player_id, ()) if part is not self]:
            _parts[self.socket.player_id] = others

    async def ask(self, question: bus.Message) -> None:
        self._asked = (question["id"], *self._asked)[:_OPEN_QUESTIONS]
        await self.socket.send_json(question)

    async def handle(self, message: bus.Message) -> None:
        if not isinstance(alert_id := message.get("id"), str):
            raise Refusal("malformed", field="id")
        if alert_id in self._asked:
            self._asked = tuple(asked for asked in self._asked if asked != alert_id)
            key = _key(self.socket.player_id, alert_id)
            await asyncio.to_thread(cache.set, key, True, REPEAT_SECONDS)
