"""The plainest form of a handshake and of a frame (RFC 6455), which is nearly all that comes.

Whatever these do not recognise goes the libraries' way, so they never have to refuse anything.
"""

import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha1
from typing import NamedTuple

_REQUEST = re.compile(rb"GET (/ws/[\w/]*) HTTP/1\.1\r\n(?:[A-Za-z0-9-]+: [ -~]*\r\n){1,60}\r\n")
_LONGEST_REQUEST = 8192
_KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
_KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_UNUSUAL_HEADERS = frozenset(
    (b"sec-websocket-protocol", b"daphne-root-path", b"content-length", b"transfer-encoding")
)
_WHOLE_TEXT = 0x81
_MASKED = 0x80
_SHORT = 125  # the longest payload whose length fits in a frame's second byte


class Upgrade(NamedTuple):
    path: str
    headers: list[tuple[bytes, bytes]]  # as ASGI has them
    key: bytes

    def answer(self) -> bytes:
        digest = sha1(self.key + _KEY_SUFFIX, usedforsecurity=False).digest()
        return (
            b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: WebSocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: %b\r\n\r\n" % b64encode(digest)
        )


def upgrade_in(data: bytes) -> Upgrade | None:
    """If a connection's first bytes are a whole request for a socket, and no more."""
    request = _REQUEST.fullmatch(data) if len(data) <= _LONGEST_REQUEST else None
    if request is None:
        return None
    lines = [line.partition(b": ") for line in data.split(b"\r\n")[1:-2]]
    headers = {name.lower(): value.strip() for name, _, value in lines}
    is_plain = (
        len(headers) == len(lines)
        and b"host" in headers
        and headers.get(b"upgrade", b"").lower() == b"websocket"
        and headers.get(b"connection", b"").lower() in (b"upgrade", b"keep-alive, upgrade")
        and headers.get(b"sec-websocket-version") == b"13"
        and _UNUSUAL_HEADERS.isdisjoint(headers)
    )
    if is_plain and _KEY.fullmatch(key := headers.get(b"sec-websocket-key", b"")):
        return Upgrade(request[1].decode(), list(headers.items()), key)
    return None


def short_text_in(data: bytes) -> str | None:
    """The text, if `data` is exactly one short frame from a client, in ASCII."""
    size = len(data) - 6
    if not 0 < size <= _SHORT or data[0] != _WHOLE_TEXT or data[1] != _MASKED | size:
        return None
    mask = (data[2:6] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload.decode() if payload.isascii() else None


@lru_cache(maxsize=2)  # A move goes to its player in one form, and to all the others in another.
def text_frame(text: str) -> bytes:
    """As a server sends it."""
    payload = text.encode()
    size = len(payload)
    if size <= _SHORT:
        return b"\x81%c%b" % (size, payload)
    if size < 2**16:
        return b"\x81\x7e%b%b" % (size.to_bytes(2), payload)
    return b"\x81\x7f%b%b" % (size.to_bytes(8), payload)
