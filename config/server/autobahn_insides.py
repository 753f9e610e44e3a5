"""Every use of Autobahn's undocumented parts."""

from autobahn.websocket import protocol

from config.server import tuning
from config.server.twisted_insides import DirectWriter

# Autobahn pretty-prints its options for a debug line on each connection, logged or not.
vars(protocol)["pformat"] = lambda _options: ""


_EMPTY_PING = b"\x89\x00"
_EMPTY_PONG = b"\x8a\x80"  # and then the four bytes of its mask


class QuickSocket(DirectWriter):
    """Pings by itself: Autobahn's timers and parsing were most of an idle socket's cost."""

    sendData = DirectWriter.write_at_once
    data: bytes  # received, and not yet parsed

    _silence = 0  # in seconds, as counted by the checks, so that no clock is asked

    def check_silence(self) -> None:
        """For an open socket, every PING_CHECK_SECONDS."""
        self._silence += tuning.PING_CHECK_SECONDS
        if self._silence == tuning.PING_AFTER_SECONDS:
            self.write_at_once(_EMPTY_PING)
        elif self._silence >= tuning.DROP_AFTER_SECONDS:
            self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        was_pinged, self._silence = self._silence >= tuning.PING_AFTER_SECONDS, 0
        is_between_frames = was_pinged and not self.data and self.current_frame is None
        if is_between_frames and data[:-4] == _EMPTY_PONG:
            return
        self._dataReceived(data)  # without Autobahn's debug line, which it colours first
