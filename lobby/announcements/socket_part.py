"""The notice on every socket. A site without one sends nothing."""

from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part
from lobby.announcements.board import board


class AnnouncementPart(Part):
    handles = ("announcement",)

    async def opened(self) -> None:
        board.readers.add(self._tell)
        if board.worded(self.socket.language):
            await self._tell()

    async def closed(self) -> None:
        board.readers.discard(self._tell)

    async def handle(self, message: Message) -> None:
        await self._tell()

    async def _tell(self) -> None:
        worded = board.worded(self.socket.language)
        await self.socket.send_json({"type": "announcement", "announcement": worded})
