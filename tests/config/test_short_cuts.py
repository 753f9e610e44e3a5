"""The server's own reading and writing of plain frames and handshakes, against `websockets`."""

import json
import signal
import socket
import struct

import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from config.server.short_cuts import short_text_in, text_frame, upgrade_in
from tests.support.accounts import new_account
from tests.support.matches import stage_match
from tests.support.server import wait_for
from tests.support.sockets import Client

PING = b'{"do": "ping"}'


def from_client(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def opening(url, **headers):
    client = ClientProtocol(parse_uri(url))
    request = client.connect()
    request.headers.update({"Sec-WebSocket-Extensions": "permessage-deflate"} | headers)
    client.send_request(request)
    return client, b"".join(client.data_to_send())


@pytest.mark.parametrize("size", [0, 1, 125, 126, 2**16 - 1, 2**16])
def test_a_frame_is_written_as_the_protocol_says(size):
    text = "ş" * (size // 2) + "a" * (size % 2)
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def test_a_short_text_of_any_length_is_read():
    for size in range(1, 126):
        text = "".join(chr((size + place) % 128) for place in range(size))
        assert short_text_in(from_client(text.encode())) == text


@pytest.mark.parametrize(
    "data",
    [
        from_client(PING)[:-1],
        from_client(PING) * 2,
        from_client(PING, fin=False),
        from_client(PING, Opcode.BINARY),
        from_client(PING, Opcode.PING),
        from_client("ş".encode()),
        from_client(b"\xff"),
        from_client(b""),
        from_client(b"a" * 126)[:132],
        Frame(Opcode.TEXT, PING).serialize(mask=False),
        b"\x81",
    ],
    ids=range(11),
)
def test_any_other_frame_is_left_to_the_library(data):
    assert short_text_in(data) is None


@pytest.mark.parametrize("connection", [b"Upgrade", b"keep-alive, Upgrade"])
def test_a_plain_handshake_is_answered(connection):
    client, request = opening("ws://localhost/ws/me/", Cookie="a=b")
    upgrade = upgrade_in(request.replace(b"Connection: Upgrade", b"Connection: " + connection))
    assert (upgrade.path, dict(upgrade.headers)[b"cookie"]) == ("/ws/me/", b"a=b")
    client.receive_data(upgrade.answer())
    assert client.state is State.OPEN


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        (b"GET", b"POST"),
        (b"/ws/me/", b"/ws/me/?a"),
        (b"/ws/me/", b"/ws/m%65/"),
        (b"Host:", b"Ghost:"),
        (b"Host:", b"Host: a\r\nhost:"),
        (b"Host:", b"X_Forwarded_For: a\r\nHost:"),
        (b"Host:", b"Sec-WebSocket-Protocol: a\r\nHost:"),
        (b"Host:", b"Cookie: a\nb\r\nHost:"),
        (b"Host:", b"Cookie: " + b"a" * 9000 + b"\r\nHost:"),
        (b"Upgrade: websocket", b"Upgrade: h2c"),
        (b"Connection: Upgrade", b"Connection: close"),
        (b"Version: 13", b"Version: 8"),
        (b"==", b"="),
        (b"\r\n\r\n", b"\r\n"),
        (b"\r\n\r\n", b"\r\n\r\nmore"),
    ],
    ids=range(15),
)
def test_any_other_request_is_left_to_the_libraries(plain, other):
    _, request = opening("ws://localhost/ws/me/")
    assert upgrade_in(request)
    assert upgrade_in(request.replace(plain, other)) is None


def read_until(connection, client, kind):
    while True:
        client.receive_data(connection.recv(65536) or pytest.fail("closed"))
        for frame in client.events_received():
            is_text = isinstance(frame, Frame) and frame.opcode is Opcode.TEXT
            if is_text and json.loads(frame.data)["type"] == kind:
                return


@pytest.mark.parametrize("query", ["", "?the=long+way"])
def test_frames_of_both_kinds_mix_after_either_handshake(server, query):
    client, request = opening(f"ws{server.url[4:]}/ws/lobby/{query}")
    in_two = from_client(PING[:5], fin=False) + from_client(PING[5:], Opcode.CONT)
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(request)
        read_until(connection, client, "lobby")
        for data in from_client(PING), in_two, from_client(PING + b" " * 200), from_client(PING):
            connection.sendall(data)
            read_until(connection, client, "pong")


def test_a_reset_that_comes_right_behind_a_frame_is_noticed(server):
    """uvloop tells of the two at once, and then never again of that socket."""
    accounts = [new_account(server) for _ in range(4)]
    code = stage_match(server, accounts, turn_seconds=120)
    url = f"ws{server.url[4:]}/ws/tables/{code}/"
    client, request = opening(url, Cookie=accounts[1].headers["Cookie"])
    with Client(accounts[0], code) as neighbour:
        connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(request)
        read_until(connection, client, "snapshot")
        neighbour.until(lambda view: {s["state"] for s in view["seats"][:2]} == {"present"})
        server.process.send_signal(signal.SIGSTOP)
        try:
            wait_for(lambda: psutil.Process(server.process.pid).status() == psutil.STATUS_STOPPED)
            connection.sendall(from_client(b'{"do": "attend"}'))  # which has no answer
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.close()
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert neighbour.expect(kind="presence", timeout=10)["seat"] == 1  # before the first ping
        assert neighbour.view["seats"][1]["state"] == "offline"
