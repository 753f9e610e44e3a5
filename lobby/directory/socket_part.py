"""A socket's part in the live list of tables."""

from rest_framework.exceptions import ValidationError

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part
from config.lib.refusal import Refusal
from lobby.directory.feed import feed
from lobby.directory.listing import Selection
from lobby.directory.serializers import ListQuery
from lobby.tables.signs_of_life import attendance
from lobby.tables.welcome import newcomers

# Of a socket's allowance of messages, since a whole page is sent in answer.
_WATCH_COST = 3

_newcomers = database.SharedLookup(newcomers)


def _read_selection(wishes: object) -> Selection:
    try:
        return Selection(**ListQuery.read(wishes))
    except ValidationError as error:
        raise Refusal("malformed", field=next(iter(error.detail))) from None


class DirectoryPart(Part):
    """Shows the first page of all tables until it is told to watch something else."""

    handles = ("watch",)

    async def opened(self) -> None:
        attendance.arrive(self.socket)
        player = await _newcomers.get(self.socket.player_id) if self.socket.player_id else None
        await feed.watch(self.socket, Selection(), player)

    async def closed(self) -> None:
        feed.unwatch(self.socket)
        attendance.depart(self.socket)

    async def handle(self, message: Message) -> None:
        self.socket.allowance.spend(_WATCH_COST)
        await feed.watch(self.socket, _read_selection(message))
