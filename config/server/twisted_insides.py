"""Every use of Twisted's undocumented parts."""

from config.server.bounds import BodyBounds, SocketBounds


class DirectWriter(SocketBounds):
    def write_at_once(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Takes Autobahn's arguments, so that no call need come between the two."""
        if self.backlog is not None:
            self.queue_or_drop(data)
            return
        if self.transport.connected:
            # Twisted would buffer it and poll for a socket that is nearly always writable.
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self.transport.write(data)
            self.transport.producerPaused = True  # so that it resumes us once all is sent
            self.pauseProducing()


class ClippedRequest(BodyBounds):
    def handleContentChunk(self, data: bytes) -> None:
        if kept := self.part_to_keep(data):
            super().handleContentChunk(kept)  # type: ignore[no-untyped-call]
