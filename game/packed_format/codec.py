"""A log's rows as one short string of bytes, and back.

Each row is a line of JSON. What is random in it is cut out and stored raw, which leaves a skeleton
so regular that Deflate makes almost nothing of it.
"""

import json
import zlib
from collections.abc import Callable, Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.packed_format import deals, digests, tiles, times

VERSION = 1

_RAW_DEFLATE = -15
_HEAD_SIZE = 5
_ENCODING = "latin-1"  # The JSON is ASCII, and each mark for what was cut out is a byte beyond it.


class Row(NamedTuple):
    seq: int
    kind: str
    data: str  # JSON


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def pack(rows: Iterable[Row]) -> bytes:
    """They count as numbered from 1."""
    text, raw_digests = digests.cut("\n".join(map(_line, rows)))
    text, raw_tiles = tiles.cut(text)
    skeleton, raw_times = times.cut(text)
    deflate = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_dictionary())
    body = deflate.compress(skeleton.encode(_ENCODING)) + deflate.flush()
    body += raw_digests + raw_tiles + raw_times
    return _head(body) + body


def unpack(packed: bytes) -> list[Row]:
    """ValueError if it is damaged, or of another version."""
    text, raw = digests.put_back(*_inflate(packed))
    text, raw = tiles.put_back(text, raw)
    lines = times.put_back(text, raw).split("\n")
    return [_row(seq, line, deals.put_back) for seq, line in enumerate(lines, start=1)]


def outline(packed: bytes, kinds: Collection[str]) -> list[Row]:
    """Far quicker: the rows of these kinds, with blanks for their tiles, secrets and times."""
    wanted = tuple(map(compact, kinds))
    return [
        _row(seq, line, _blank)
        for seq, line in enumerate(_inflate(packed)[0].split("\n"), start=1)
        if line.startswith(wanted)
    ]


def _inflate(packed: bytes) -> tuple[str, bytes]:
    """The skeleton, and what was cut out of it."""
    head, body = packed[:_HEAD_SIZE], packed[_HEAD_SIZE:]
    if head != _head(body):
        raise ValueError("not a packed log of this version")
    inflate = zlib.decompressobj(_RAW_DEFLATE, zdict=_dictionary())
    return inflate.decompress(body).decode(_ENCODING), inflate.unused_data


def _line(row: Row) -> str:
    return f"{compact(row.kind)}\t{deals.cut(compact(json.loads(row.data)))}"


def _blank(data: str) -> str:
    return deals.blank(times.blank(tiles.blank(digests.blank(data))))


def _row(seq: int, line: str, complete: Callable[[str], str]) -> Row:
    kind, _, data = line.partition("\t")
    return Row(seq, _kind(kind), complete(data))


@cache
def _kind(quoted: str) -> str:
    return str(json.loads(quoted))


def _head(body: bytes) -> bytes:
    """The checksum covers the dictionary too, with another of which Deflate would give nonsense."""
    return bytes([VERSION]) + zlib.crc32(body, zlib.crc32(_dictionary())).to_bytes(4)


@cache
def _dictionary() -> bytes:
    return files(__package__).joinpath("dictionary.txt").read_text("utf-8").encode(_ENCODING)
