"""Every use of Autobahn's undocumented parts."""

from typing import Any

from autobahn.twisted import websocket
from autobahn.websocket import protocol

from config.server import tuning
from config.server.short_cuts import short_text_in, text_frame
from config.server.twisted_insides import DirectWriter

# Autobahn formats and colours its debug lines for each connection, logged or not.
for _module in protocol, websocket:
    vars(_module).update(dict.fromkeys(("pformat", "hltype", "hlval"), lambda *_, **__: ""))

_EMPTY_PING = b"\x89\x00"
_EMPTY_PONG = b"\x8a\x80"  # and then the four bytes of its mask


class QuickSocket(DirectWriter):
    """Pings, and reads and writes plain frames, by itself: Autobahn's way costs far more."""

    sendData = DirectWriter.write_at_once
    data: bytes  # received, and not yet parsed
    openHandshakeTimeoutCall: Any
    # As a handshake leaves them.
    websocket_version = 13
    inside_message = False
    current_frame: Any = None

    _silence = 0  # in seconds, as counted by the checks, so that no clock is asked

    @classmethod
    def share_options_of(cls, factory: Any) -> None:
        """Otherwise each socket gets its own copy of them."""
        for name in cls.CONFIG_ATTRS:
            option = getattr(factory, name)
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = []

    def connectionMade(self) -> None:
        super().connectionMade()
        # Only Autobahn's own `sendData` would use it.
        del self.send_queue

    def open_with(self, answer: bytes) -> None:
        """What `succeedHandshake` does, for a request that Autobahn has not parsed."""
        if self.state != self.STATE_CONNECTING:
            return  # It has timed out just now.
        self.write_at_once(answer)
        self.openHandshakeTimeoutCall.cancel()
        self.openHandshakeTimeoutCall = None
        self.state = self.STATE_OPEN
        self.consumeData()

    def send_text(self, text: str) -> None:
        """A socket that is closing drops it, and so does not break off a message to its table."""
        if self.state == self.STATE_OPEN:
            self.write_at_once(text_frame(text))

    def check_silence(self) -> None:
        """For an open socket, every PING_CHECK_SECONDS."""
        self._silence += tuning.PING_CHECK_SECONDS
        if self._silence == tuning.PING_AFTER_SECONDS:
            self.write_at_once(_EMPTY_PING)
        elif self._silence >= tuning.DROP_AFTER_SECONDS:
            self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        was_pinged, self._silence = self._silence >= tuning.PING_AFTER_SECONDS, 0
        if self.state == self.STATE_OPEN and not self.data and self.current_frame is None:
            if was_pinged and data[:-4] == _EMPTY_PONG:
                return
            if not self.inside_message and (text := short_text_in(data)):
                self.pass_on("text", text)
                return
        self._dataReceived(data)
