"""The usual way to arrange a rack, as the yardstick for the solver.

The lowest tile joins a meld or stays out, and each rest of the rack is solved once.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from game.engine.tiles import COLOURS, HIGHEST, Tile, Tiles, face_of, okey_for

_Face = tuple[int, str]
_LONGEST_RUN = 5  # a longer one splits into runs of the same total


def plain_search(rack: Tiles, indicator: Tile) -> int:
    okey = okey_for(indicator)

    @cache
    def best(faces: tuple[_Face, ...], okeys: int) -> int:
        if not faces:
            return 0
        rest = faces[1:]
        value = best(rest, okeys)
        for points, others, okeys_left in _melds(faces[0], rest, okeys):
            left = list(rest)
            for face in others:
                left.remove(face)
            value = max(value, points + best(tuple(left), okeys_left))
        return value

    faces = sorted(face_of(tile, okey)[::-1] for tile in rack if tile != okey)
    return best(tuple(faces), rack.count(okey))


def _melds(
    lowest: _Face, rest: tuple[_Face, ...], okeys: int
) -> Iterator[tuple[int, tuple[_Face, ...], int]]:
    """Each meld whose lowest ordinary tile is this one: its value, other tiles and okeys left."""
    number, colour = lowest
    mates = [(number, other) for other in COLOURS if other != colour and (number, other) in rest]
    for count in range(len(mates) + 1):
        for size in (3, 4):
            if 0 <= (wild := size - 1 - count) <= okeys:
                for others in combinations(mates, count):
                    yield size * number, others, okeys - wild
    for below in range(min(okeys, number - 1) + 1):
        low = number - below
        runs: list[tuple[tuple[_Face, ...], int]] = [((), okeys - below)]
        for high in range(number, min(low + _LONGEST_RUN, HIGHEST + 1)):
            if high > number:
                held = (high, colour) in rest
                runs = [((*run, (high, colour)), left) for run, left in runs if held] + [
                    (run, left - 1) for run, left in runs if left
                ]
            if not runs:
                break
            if high - low >= 2:
                for others, left in runs:
                    yield (low + high) * (high - low + 1) // 2, others, left
