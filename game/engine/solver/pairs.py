"""A rack's most pairs."""

from game.engine.melds import wild_in_pairs
from game.engine.rules import BOOK, Rules
from game.engine.tiles import Tile, Tiles, face_of, in_order, okey_for


def best_pairs(rack: Tiles, indicator: Tile, rules: Rules = BOOK) -> tuple[Tiles, ...]:
    """Identical tiles first. The indicator's twin and the okeys then take the dearest singles."""
    okey = okey_for(indicator)
    wild = [tile for tile in wild_in_pairs(indicator, rules) for _ in range(rack.count(tile))]
    pairs: list[Tiles] = []
    singles: list[Tile] = []
    for tile in in_order(rack):
        if singles and singles[-1] == tile:
            pairs.append((singles.pop(), tile))
        elif tile not in wild:
            singles.append(tile)
    if wild:
        singles.sort(key=lambda tile: face_of(tile, okey)[1])
    while wild and len(wild) + len(singles) > 1:
        pairs.append(((singles or wild).pop(), wild.pop(0)))
    return tuple(pairs)
