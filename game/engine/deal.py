"""Dealing, from a secret and four nonces, so that anyone can repeat the shuffle afterwards."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from game.engine.board import SEATS
from game.engine.tiles import ALL_TILES, FAKE, Tile, Tiles

RACK_SIZE = 21


class Deal(NamedTuple):
    indicator: Tile
    starter: int
    racks: tuple[Tiles, ...]
    stock: Tiles  # drawn from the front


def rack_size(seat: int, starter: int) -> int:
    return RACK_SIZE + (seat == starter)


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def deal_from(secret: str, nonces: Sequence[str], starter: int) -> Deal:
    prefix = ":".join((secret, *nonces))
    order = sorted(range(len(ALL_TILES)), key=lambda n: sha256(f"{prefix}:{n}".encode()).digest())
    tiles = [ALL_TILES[number] for number in order]
    indicator = next(tile for tile in tiles if tile != FAKE)
    tiles.remove(indicator)
    racks: dict[int, Tiles] = {}
    for seat in (*SEATS[starter:], *SEATS[:starter]):
        size = rack_size(seat, starter)
        racks[seat], tiles = tuple(tiles[:size]), tiles[size:]
    return Deal(indicator, starter, tuple(racks[seat] for seat in SEATS), tuple(tiles))
