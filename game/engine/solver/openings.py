"""The ways to reach an opening with the tiles of a rack alone."""

from collections.abc import Iterator

from game.engine.board import OpeningKind
from game.engine.rules import BOOK, Rules
from game.engine.solver.arrangement import meld_value
from game.engine.solver.pairs import best_pairs
from game.engine.solver.placements import Placement, new_melds, new_pairs
from game.engine.tiles import Tile, Tiles, okey_for, without


def reach(rack: Tiles, indicator: Tile, kind: OpeningKind, rules: Rules = BOOK) -> int:
    """The most points, or pairs, that the rack holds."""
    if kind == "pairs":
        return len(best_pairs(rack, indicator, rules))
    return meld_value(rack, okey_for(indicator))


def openings(
    rack: Tiles, indicator: Tile, kind: OpeningKind, needed: int, rules: Rules = BOOK
) -> Iterator[tuple[Placement, ...]]:
    """Every choice of melds, or pairs, that reaches `needed` with its last and keeps a tile."""

    def extend(
        rack: Tiles, options: list[Placement], needed: int
    ) -> Iterator[tuple[Placement, ...]]:
        for index, option in enumerate(options):
            try:
                rest = without(rack, option.tiles)
            except KeyError:
                continue
            missing = needed - option.size
            if missing <= 0 and rest:
                yield (option,)
            elif missing > 0 and reach(rest, indicator, kind, rules) >= missing:
                yield from ((option, *more) for more in extend(rest, options[index:], missing))

    if kind == "melds":
        return extend(rack, new_melds(rack, okey_for(indicator)), needed)
    return extend(rack, new_pairs(rack, indicator, rules=rules), needed)
