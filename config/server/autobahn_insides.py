"""Every use of Autobahn's undocumented parts."""

from autobahn.websocket import protocol

from config.server.twisted_insides import DirectWriter

# Autobahn pretty-prints its options for a debug line on each connection, logged or not.
vars(protocol)["pformat"] = lambda _options: ""


class QuickSocket(DirectWriter):
    sendData = DirectWriter.write_at_once

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # without Autobahn's debug line, which it colours first
