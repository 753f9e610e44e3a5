"""Dealt tiles, which are not stored if they follow from the deal's proof.

The shuffle is written out here, since it must stay whatever becomes of the engine's.
"""

import json
from hashlib import sha256
from typing import Any

from game.packed_format.tiles import FACES, FAKE

_RACKS, _STOCK = "®", "©"
_NUMBERED = (*FACES, *FACES, FAKE, FAKE)


def cut(data: str) -> str:
    if '"stock":' not in data:
        return data
    try:
        racks, stock = _dealt(json.loads(data))
    except (LookupError, TypeError, ValueError):  # It is no deal as this version knows them.
        return data
    return data.replace(racks, _RACKS).replace(stock, _STOCK)


def put_back(data: str) -> str:
    if _RACKS not in data and _STOCK not in data:
        return data
    racks, stock = _dealt(json.loads(blank(data)))
    return data.replace(_RACKS, racks).replace(_STOCK, stock)


def blank(data: str) -> str:
    return data.replace(_RACKS, "[]").replace(_STOCK, "[]")


def _dealt(deal: Any) -> tuple[str, str]:
    """The racks and the stock, as JSON."""
    prefix = ":".join((deal["proof"]["secret"], *deal["proof"]["nonces"]))
    order = sorted(range(len(_NUMBERED)), key=lambda n: sha256(f"{prefix}:{n}".encode()).digest())
    tiles = [_NUMBERED[number] for number in order]
    tiles.remove(next(tile for tile in tiles if tile != FAKE))
    racks = [tiles[:22], tiles[22:43], tiles[43:64], tiles[64:85]]
    by_seat = [racks[(seat - deal["starter"]) % 4] for seat in range(4)]
    return json.dumps(by_seat).replace(" ", ""), json.dumps(tiles[85:]).replace(" ", "")
