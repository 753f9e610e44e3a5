"""The server's own pings, with the checks called directly."""

from unittest import mock

import pytest

from config.server.daphne_insides import BoundedSocket
from config.server.tuning import PING_CHECK_SECONDS

PONG = b"\x8a\x80mask"


@pytest.fixture
def socket():
    socket = BoundedSocket()
    socket.state, socket.data, socket.current_frame = socket.STATE_OPEN, b"", None
    socket.transport, socket.write_at_once, socket._dataReceived = (mock.Mock() for _ in range(3))
    return socket


def keep_silent(socket, seconds):
    for _ in range(seconds // PING_CHECK_SECONDS):
        socket.check_timeouts()


def test_a_silent_socket_is_pinged_once_and_then_dropped(socket):
    keep_silent(socket, 26)
    socket.write_at_once.assert_called_once_with(b"\x89\x00")
    socket.transport.abortConnection.assert_not_called()
    keep_silent(socket, 2)
    socket.transport.abortConnection.assert_called_once()


def test_an_answer_keeps_it_open_without_being_parsed(socket):
    for _ in range(3):
        keep_silent(socket, 20)
        socket.dataReceived(PONG)
    assert socket.write_at_once.call_count == 3
    socket.transport.abortConnection.assert_not_called()
    socket._dataReceived.assert_not_called()


@pytest.mark.parametrize("begun", [{"data": b"\x81"}, {"current_frame": object()}])
def test_the_same_bytes_inside_a_frame_are_parsed(socket, begun):
    vars(socket).update(begun)
    keep_silent(socket, 20)
    socket.dataReceived(PONG)
    socket._dataReceived.assert_called_once_with(PONG)
