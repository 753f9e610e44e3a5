"""/ws/lobby/: the live list of tables."""

from typing import Any

from rest_framework.exceptions import ValidationError

from config.lib.realtime.socket import GuardedSocket
from game.engine.refusal import Refusal
from lobby.directory.feed import feed
from lobby.directory.listing import Selection
from lobby.directory.serializers import ListQuery
from lobby.tables.signs_of_life import attendance

# Of a socket's allowance of messages, since a whole page is sent in answer.
_WATCH_COST = 3


def _read_selection(wishes: object) -> Selection:
    try:
        return Selection(**ListQuery.read(wishes))
    except ValidationError as error:
        raise Refusal("malformed", field=next(iter(error.detail))) from None


class LobbySocket(GuardedSocket):
    """Shows the first page of all tables until it is told to watch something else."""

    async def opened(self) -> None:
        await super().opened()
        attendance.arrive(self)
        await feed.watch(self, Selection())

    async def closed(self) -> None:
        feed.unwatch(self)
        attendance.depart(self)
        await super().closed()

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("do") == "watch":
            self.allowance.spend(_WATCH_COST)
            await feed.watch(self, _read_selection(message))
        else:
            await super().handle(message)
