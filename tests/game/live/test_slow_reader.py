"""A client that falls behind gets everything in order, up to a bound."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.server import wait_for
from tests.support.sockets import Client


class Sleeper:
    """Reads only when told to, through the smallest window that the system allows."""

    def __init__(self, server, code):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        self.socket.settimeout(30)
        self.socket.connect(("127.0.0.1", server.port))
        self.protocol = ClientProtocol(parse_uri(f"ws{server.url[4:]}/ws/tables/{code}/"))
        self.protocol.send_request(self.protocol.connect())
        self._flush()
        self.read(1)

    def _flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def ask_for_snapshots(self, count):
        """Returns False once the server has dropped the connection."""
        for _ in range(count):
            self.protocol.send_text(b'{"do": "sync"}')
        try:
            self._flush()
        except ConnectionError:
            return False
        return True

    def read(self, count):
        snapshots = []
        while len(snapshots) < count:
            data = self.socket.recv(65536)
            assert data
            self.protocol.receive_data(data)
            for frame in self.protocol.events_received():
                is_text = isinstance(frame, Frame) and frame.opcode is Opcode.TEXT
                if is_text and (message := json.loads(frame.data))["type"] == "snapshot":
                    snapshots.append(message)
        return snapshots


@pytest.fixture(scope="module")
def finished(server):
    account = new_account(server)
    code = stage_match(server, [account, "regular", "regular", "regular"])
    with Client(account, code) as client:
        play_until([client])
    return code


def test_a_slow_reader_gets_whole_frames_in_order(server, finished):
    sleeper = Sleeper(server, finished)
    with sleeper.socket:
        sleeper.ask_for_snapshots(30)
        times = [snapshot["now"] for snapshot in sleeper.read(30)]
    assert times == sorted(times)


def test_a_client_that_stops_reading_is_dropped(server, finished):
    sleeper = Sleeper(server, finished)
    with sleeper.socket:
        # Within the limit on messages, and sooner than a ping would time out.
        wait_for(lambda: not sleeper.ask_for_snapshots(2), seconds=25, what="the drop")
