"""The chat on a table's socket."""

from typing import Any

from config.lib.realtime import bus, database
from game.engine.refusal import Refusal
from game.live.consumer import MatchConsumer
from lobby.chat import lines as chat
from lobby.chat import moderation
from lobby.tables.refusals import LobbyRefusal

Message = dict[str, Any]

# Of a socket's allowance of messages, since each of these costs several queries.
_COST = 3

_has_chat = database.SharedLookup(chat.tables_with_chat)


def _field(message: Message, name: str, kind: type) -> Any:
    if type(message.get(name)) is not kind:
        raise Refusal("malformed", field=name)
    return message[name]


class ChatSocket(MatchConsumer):
    # Whether the first snapshot has gone out. Nothing may come before it.
    is_greeted = False
    # Whom this player has muted. Read only once there is something to filter.
    _muted: dict[int, str] | None = None

    async def opened(self) -> None:
        await super().opened()
        bus.subscribe(chat.topic(self.match_id), self._hear_chat)
        if await _has_chat.get(self.match_id):
            await self._send_history()

    async def closed(self) -> None:
        if self.is_greeted:
            bus.unsubscribe(chat.topic(self.match_id), self._hear_chat)
        await super().closed()

    async def send_snapshot(self) -> None:
        self.is_greeted = True
        await super().send_snapshot()

    async def handle(self, message: Message) -> None:
        do = message.get("do")
        if do not in ("say", "history", "mute", "unmute", "report"):
            await super().handle(message)
            return
        self.allowance.spend(_COST)
        try:
            await self._handle_chat(do, message)
        except LobbyRefusal as refusal:
            await self.refuse(refusal.code, refusal.message, do)

    async def _handle_chat(self, do: str, message: Message) -> None:
        player = self._player()
        if do == "history":
            await self._send_history()
        elif player is None:
            raise LobbyRefusal("chat_needs_account")
        elif do == "say":
            await database.run(chat.say, self.match_id, player, chat.read_words(message))
        elif do == "report":
            line = _field(message, "line", int)
            await database.run(moderation.report, self.match_id, player, line)
            await self.send_json({"type": "reported", "line": line})
        else:
            name = _field(message, "name", str)
            await database.run(moderation.set_mute, player, name, is_muted=do == "mute")
            await bus.publish(chat.topic(self.match_id), {"mutes_of": player})

    async def _hear_chat(self, message: Message) -> None:
        if "line" in message:
            if self.player_id in message["hidden_from"]:
                return
            if message["author"] not in await self._muted_players():
                await self.send_json({"type": "chat", "line": message["line"]})
        elif message["mutes_of"] == self.player_id:
            self._muted = None
            await self._send_history()

    async def _muted_players(self) -> dict[int, str]:
        if self._muted is None:
            player = self.player_id
            self._muted = await database.run(moderation.muted_by, player) if player else {}
        return self._muted

    async def _send_history(self) -> None:
        muted = await self._muted_players()
        said = await database.run(chat.history, self.match_id, self.player_id)
        lines = [line for author, line in said if author not in muted]
        await self.send_json({"type": "history", "lines": lines, "muted": sorted(muted.values())})
