"""The 106 tiles, written as text: `R7`, `B13`, `G1`, `K10`, and `F` for a fake."""

from collections.abc import Iterable
from typing import TypeAlias

Tile: TypeAlias = str
Tiles: TypeAlias = tuple[Tile, ...]

COLOURS = "RBGK"
HIGHEST = 13
FAKE: Tile = "F"

FACES: Tiles = tuple(f"{colour}{n}" for colour in COLOURS for n in range(1, HIGHEST + 1))
ALL_TILES: Tiles = (*FACES, *FACES, FAKE, FAKE)

_ORDER = {tile: index for index, tile in enumerate((*FACES, FAKE))}
_FACE = {tile: (tile[0], int(tile[1:])) for tile in FACES}
_TILE = {face: tile for tile, face in _FACE.items()}
_SPELLINGS = {spelling: tile for tile in _ORDER for spelling in (tile, tile.lower())}


def parse_tile(text: object) -> Tile | None:
    """The tile that `text` names in either case, or None."""
    return _SPELLINGS.get(text.strip()) if isinstance(text, str) else None


def okey_for(indicator: Tile) -> Tile:
    colour, number = _FACE[indicator]
    return _TILE[colour, number % HIGHEST + 1]


def face_of(tile: Tile, okey: Tile) -> tuple[str, int]:
    """The colour and number of a tile that is not wild. A fake has the okey's."""
    return _FACE[okey if tile == FAKE else tile]


def tile_with_face(colour: str, number: int, okey: Tile) -> Tile:
    """The ordinary tile with this face, which for the okey's face is the fake."""
    tile = _TILE[colour, number]
    return FAKE if tile == okey else tile


def in_order(tiles: Iterable[Tile]) -> Tiles:
    """By colour, then number, fakes last."""
    return tuple(sorted(tiles, key=_ORDER.__getitem__))


def without(tiles: Tiles, removed: Iterable[Tile]) -> Tiles:
    """`tiles` less one copy for each of `removed`. Raises KeyError with a tile that is missing."""
    rest = list(tiles)
    for tile in removed:
        if tile not in rest:
            raise KeyError(tile)
        rest.remove(tile)
    return tuple(rest)
