"""Reading runs, sets and pairs, and what can be added to or swapped out of them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from game.engine.rules import BOOK, Rules
from game.engine.tiles import COLOURS, HIGHEST, Tile, Tiles, face_of, okey_for, tile_with_face

End: TypeAlias = Literal["low", "high"]

SHORTEST_MELD = 3


class Meld(NamedTuple):
    """A run, a set or a pair. A run's tiles ascend."""

    kind: Literal["run", "set", "pair"]
    tiles: Tiles
    number: int = 0  # where a run begins, or what a set is made of
    colour: str = ""  # of a run

    @property
    def value(self) -> int:
        size = len(self.tiles)
        steps = size * (size - 1) // 2 if self.kind == "run" else 0
        return self.number * size + steps


def read_meld(tiles: Tiles, okey: Tile) -> Meld | None:
    """The run or set that the tiles make in the order given, or None."""
    if len(tiles) < SHORTEST_MELD:
        return None
    readings = [_read_run(tiles, okey), _read_set(tiles, okey)]
    if len(tiles) - tiles.count(okey) > 1:
        readings.append(_read_run(tiles[::-1], okey))
    # Only one tile with both okeys has two readings. `max` keeps the first on a tie: the run.
    return max(filter(None, readings), key=lambda meld: meld.value, default=None)


def _read_run(tiles: Tiles, okey: Tile) -> Meld | None:
    faces = ((place, face_of(tile, okey)) for place, tile in enumerate(tiles) if tile != okey)
    starts = {(colour, number - place) for place, (colour, number) in faces}
    if len(starts) != 1:
        return None
    colour, low = starts.pop()
    return Meld("run", tiles, low, colour) if 1 <= low <= HIGHEST - len(tiles) + 1 else None


def _read_set(tiles: Tiles, okey: Tile) -> Meld | None:
    faces = [face_of(tile, okey) for tile in tiles if tile != okey]
    numbers = {number for _, number in faces}
    if len(tiles) > len(COLOURS) or len(numbers) != 1 or len(set(faces)) != len(faces):
        return None
    return Meld("set", tiles, numbers.pop())


def wild_in_pairs(indicator: Tile, rules: Rules) -> Tiles:
    """The tiles that pair with any other, the okey last. The solver, bots and browser ask here."""
    okey = okey_for(indicator)
    return (okey,) if rules.no_indicator_pair else (indicator, okey)


def read_pair(tiles: Tiles, indicator: Tile, rules: Rules = BOOK) -> Meld | None:
    if len(tiles) != 2:
        return None
    is_pair = tiles[0] == tiles[1] or any(wild in tiles for wild in wild_in_pairs(indicator, rules))
    return Meld("pair", tiles) if is_pair else None


def open_ends(meld: Meld) -> dict[End, int]:
    """The number that each open end of a run calls for, the high end first."""
    ends: dict[End, int] = {"high": meld.number + len(meld.tiles), "low": meld.number - 1}
    return {end: n for end, n in ends.items() if meld.kind == "run" and 1 <= n <= HIGHEST}


def _lacking(meld: Meld, okey: Tile) -> list[Tile]:
    """The tiles of a set's number in the colours that it does not show."""
    tiles = (tile_with_face(colour, meld.number, okey) for colour in COLOURS)
    return [tile for tile in tiles if tile not in meld.tiles]


@lru_cache(maxsize=8192)
def lay_offs(meld: Meld, okey: Tile) -> Mapping[Tile, End]:
    """Every tile that can be laid off on the meld, with the end it goes to if none is named."""
    fits: dict[Tile, End] = {}
    if meld.kind == "set" and len(meld.tiles) < len(COLOURS):
        fits = dict.fromkeys(_lacking(meld, okey), "high")
    for end, number in open_ends(meld).items():
        fits[tile_with_face(meld.colour, number, okey)] = end
    if fits:
        fits[okey] = next(iter(fits.values()))
    return fits


def lay_offs_besides(meld: Meld, okey: Tile, closed: tuple[End, ...]) -> Mapping[Tile, End]:
    """As `lay_offs`, for a run with ends that take nothing more in this turn."""
    if not closed:
        return lay_offs(meld, okey)
    fits = {t: end for t, end in lay_offs(meld, okey).items() if t != okey and end not in closed}
    return fits and fits | {okey: next(iter(fits.values()))}


def spot_of(meld: Meld, place: int) -> int:
    """Names a place of a meld in a way that later lay-offs do not shift."""
    return meld.number + place if meld.kind == "run" else place


def swaps(meld: Meld, okey: Tile) -> Mapping[Tile, int]:
    """Every tile that frees an okey from the meld, with that okey's place."""
    if okey not in meld.tiles:
        return {}
    places = [place for place, tile in enumerate(meld.tiles) if tile == okey]
    if meld.kind == "run":
        return {tile_with_face(meld.colour, meld.number + place, okey): place for place in places}
    if meld.kind == "pair":
        return {tile: places[0] for tile in meld.tiles if tile != okey}
    is_full = len(meld.tiles) == len(COLOURS)
    return dict.fromkeys(_lacking(meld, okey), places[0]) if is_full else {}


def with_lay_off(meld: Meld, tile: Tile, okey: Tile, end: End | None = None) -> Meld | None:
    """The meld with `tile` added, or None. `end` matters only for an okey on a run."""
    side = lay_offs(meld, okey).get(tile)
    if end and tile == okey and meld.kind == "run":
        side = end if end in open_ends(meld) else None
    if side == "low":
        return meld._replace(tiles=(tile, *meld.tiles), number=meld.number - 1)
    return meld._replace(tiles=(*meld.tiles, tile)) if side else None


def with_swap(meld: Meld, tile: Tile, okey: Tile) -> Meld | None:
    """The meld with `tile` in its okey's place, or None."""
    place = swaps(meld, okey).get(tile)
    if place is None:
        return None
    return meld._replace(tiles=(*meld.tiles[:place], tile, *meld.tiles[place + 1 :]))


def playable_tiles(melds: Iterable[Meld], okey: Tile) -> set[Tile]:
    """The tiles that an opened player could lay off or swap on these melds."""
    playable: set[Tile] = set()
    for meld in melds:
        playable.update(lay_offs(meld, okey), swaps(meld, okey))
    return playable
