"""A socket's part in a table's chat."""

from typing import Any

from config.lib.realtime import bus, database, topics
from config.lib.realtime.bus import Message
from config.lib.refusal import Refusal
from game.live.match_part import BesideMatch
from lobby.chat import lines, moderation
from lobby.tables.changes import table_topic

# Of a socket's allowance of messages, since each of these costs several queries.
_COST = 3

_has_chat = database.SharedLookup(lines.tables_with_chat)


def _field(message: Message, name: str, kind: type) -> Any:
    if type(message.get(name)) is not kind:
        raise Refusal("malformed", field=name)
    return message[name]


class ChatPart(BesideMatch):
    handles = ("say", "history", "mute", "unmute", "report")

    # Whom this player has muted. Read only once there is something to filter.
    _muted: dict[int, str] | None = None

    async def opened(self) -> None:
        self.socket.listen(lines.topic(self.match.match_id), self._hear_line)
        self.socket.listen(table_topic(self.match.match_id), self._hear_of_table)
        if self.socket.player_id:
            self.socket.listen(topics.player(self.socket.player_id), self._hear_of_player)
        if await _has_chat.get(self.match.match_id):
            await self._send_history()

    async def handle(self, message: Message) -> None:
        self.socket.allowance.spend(_COST)
        do, table, player = message["do"], self.match.match_id, self.match.player()
        if do == "history":
            await self._send_history()
        elif player is None:
            raise Refusal("chat_needs_account")
        elif do == "say":
            await database.run(lines.say, table, player, lines.read_words(message))
        elif do == "report":
            line = _field(message, "line", int)
            await database.run(moderation.report, table, player, line)
            await self.socket.send_json({"type": "reported", "line": line})
        else:
            name = _field(message, "name", str)
            await database.run(moderation.set_mute, player, name, is_muted=do == "mute")
            await bus.publish(topics.player(player), {"kind": "mutes"})

    async def _hear_line(self, news: Message) -> None:
        if self.socket.player_id in news["hidden_from"]:
            return
        if news["author"] not in await self._muted_players():
            await self.socket.send_json({"type": "chat", "line": news["line"]})

    async def _hear_of_table(self, news: Message) -> None:
        if news["type"] == "authors":
            await self._send_history()

    async def _hear_of_player(self, news: Message) -> None:
        if news["kind"] == "mutes":
            self._muted = None
            await self._send_history()

    async def _muted_players(self) -> dict[int, str]:
        if self._muted is None:
            player = self.socket.player_id
            self._muted = await database.run(moderation.muted_by, player) if player else {}
        return self._muted

    async def _send_history(self) -> None:
        muted = await self._muted_players()
        said = await database.run(lines.history, self.match.match_id, self.socket.player_id)
        heard = [line for author, line in said if author not in muted]
        await self.socket.send_json(
            {"type": "history", "lines": heard, "muted": sorted(muted.values())}
        )
