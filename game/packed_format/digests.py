"""Secrets and nonces, each stored once. A commitment is not stored: it is its secret's hash."""

import re
from hashlib import sha256

_HEX = re.compile(r'"((?:[0-9a-f]{32}){1,2})"')
_NEW = {16: "¹", 32: "²"}  # by the number of bytes
_SIZES = {mark: size for size, mark in _NEW.items()}
_MARK = re.compile("([¹²]|«[0-9]+»)")  # The last says how far back it was seen.


def cut(text: str) -> tuple[str, bytes]:
    raw = bytearray()
    seen: list[str] = []
    places: dict[str, int] = {}

    def take(found: re.Match[str]) -> str:
        digits = found[1]
        if digits in places:
            return f"«{len(seen) - places[digits]}»"
        for known in _known_by(digits):
            places[known] = len(seen)
            seen.append(known)
        raw.extend(bytes.fromhex(digits))
        return _NEW[len(digits) // 2]

    return _HEX.sub(take, text), bytes(raw)


def put_back(text: str, raw: bytes) -> tuple[str, bytes]:
    """Also returns the bytes after its own."""
    pieces, used = _MARK.split(text), 0
    seen: list[str] = []
    for place in range(1, len(pieces), 2):
        if size := _SIZES.get(pieces[place]):
            digits = raw[used : used + size].hex()
            seen += _known_by(digits)
            used += size
        else:
            digits = seen[-int(pieces[place][1:-1])]
        pieces[place] = f'"{digits}"'
    return "".join(pieces), raw[used:]


def blank(text: str) -> str:
    return _MARK.sub('""', text)


def _known_by(digits: str) -> list[str]:
    return [digits, sha256(digits.encode()).hexdigest()] if len(digits) == 64 else [digits]
