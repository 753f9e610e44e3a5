"""Tiles, at six bits each."""

import base64
import re
import string

FACES = tuple(f"{colour}{number}" for colour in "RBGK" for number in range(1, 14))
FAKE = "F"

_MARK = "§"
_QUOTED = [f'"{tile}"' for tile in (*FACES, FAKE)]
_TILE = re.compile(r'"(?:[RBGK](?:1[0-3]|[1-9])|F)"')
# Decoding Base64 is what packs them, four into three bytes.
_LETTERS = dict(zip(_QUOTED, string.ascii_uppercase + string.ascii_lowercase + "0", strict=True))
_TILES = {ord(letter): tile for tile, letter in _LETTERS.items()}


def cut(text: str) -> tuple[str, bytes]:
    letters = "".join(map(_LETTERS.__getitem__, _TILE.findall(text)))
    return _TILE.sub(_MARK, text), base64.b64decode(letters + "A" * (-len(letters) % 4))


def put_back(text: str, raw: bytes) -> tuple[str, bytes]:
    """Also returns the bytes after its own."""
    count = text.count(_MARK)
    size = (count + 3) // 4 * 3
    tiles = map(_TILES.__getitem__, base64.b64encode(raw[:size])[:count])
    return text.replace("%", "%%").replace(_MARK, "%s") % tuple(tiles), raw[size:]


def blank(text: str) -> str:
    return text.replace(_MARK, '""')
