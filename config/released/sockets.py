"""Adapters for the socket classes of 0.1.0, which stacked their features by inheritance."""

from typing import Any

from config.lib.realtime.socket import Socket
from game.live.advice_part import AdvicePart
from game.live.match_part import BesideMatch, MatchPart
from lobby.chat.socket_part import ChatPart
from lobby.routing import LOBBY_PARTS, TABLE_PARTS


class LobbySocket(Socket):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, parts=LOBBY_PARTS, **kwargs)


def _of_match_part(name: str) -> Any:
    return property(
        lambda socket: getattr(socket._match, name),
        lambda socket, value: setattr(socket._match, name, value),
    )


class _Hooks(BesideMatch):
    """Calls the methods that a subclass may have overridden."""

    async def prepare(self) -> None:
        setattr(self.match, "send_snapshot", self.socket.send_snapshot)  # noqa: B010
        await self.socket.prepare()


class MatchConsumer(Socket):
    _kinds: tuple[Any, ...] = (MatchPart, AdvicePart)

    match_id = _of_match_part("match_id")
    room = _of_match_part("room")
    seat = _of_match_part("seat")
    seat_before_start = _of_match_part("seat_before_start")
    acting_player = _of_match_part("acting_player")
    is_greeted = _of_match_part("is_greeted")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, parts=(*self._kinds, _Hooks), **kwargs)
        self._match = self.part(MatchPart)

    async def prepare(self) -> None:
        """Called once `match_id` is known, before the first snapshot."""

    async def send_snapshot(self) -> None:
        await MatchPart.send_snapshot(self._match)


class ChatSocket(MatchConsumer):
    _kinds: tuple[Any, ...] = (MatchPart, AdvicePart, ChatPart)


class TableSocket(ChatSocket):
    _kinds = TABLE_PARTS
