"""A socket's part in its guest's signing up, which may happen in another tab."""

from config.lib.realtime import topics
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part


class GuestPart(Part):
    async def opened(self) -> None:
        if self.socket.player_id:
            self.socket.listen(topics.player(self.socket.player_id), self._hear)

    async def _hear(self, news: Message) -> None:
        if news["kind"] == "signed_up":
            self.socket.player_name = news["name"]
            await self.socket.send_json({"type": "signed_up", "name": news["name"]})
