"""The ways to reach an opening with the tiles of a rack alone."""

from collections.abc import Callable, Iterator

from game.engine.board import OpeningKind
from game.engine.rules import BOOK, Rules
from game.engine.solver.arrangement import meld_value
from game.engine.solver.pairs import best_pairs
from game.engine.solver.placements import Placement, new_melds, new_pairs
from game.engine.tiles import Tile, Tiles, okey_for, without

Groups = tuple[Placement, ...]


def reach(rack: Tiles, indicator: Tile, kind: OpeningKind, rules: Rules = BOOK) -> int:
    """The most points, or pairs, that the rack holds."""
    if kind == "pairs":
        return len(best_pairs(rack, indicator, rules))
    return meld_value(rack, okey_for(indicator))


def openings(
    rack: Tiles,
    indicator: Tile,
    kind: OpeningKind,
    needed: int,
    rules: Rules = BOOK,
    is_hopeless: Callable[[Groups], bool] = lambda _begun: False,
) -> Iterator[Groups]:
    """Every choice of melds, or pairs, that reaches `needed` with its last and keeps a tile.

    Left out are those that begin in a way which `is_hopeless`.
    """

    def extend(
        begun: Groups, rack: Tiles, options: list[Placement], needed: int
    ) -> Iterator[Groups]:
        for index, option in enumerate(options):
            try:
                rest = without(rack, option.tiles)
            except KeyError:
                continue
            laid, missing = (*begun, option), needed - option.size
            if missing <= 0 and rest:
                yield laid
            elif 0 < missing <= reach(rest, indicator, kind, rules) and not is_hopeless(laid):
                yield from extend(laid, rest, options[index:], missing)

    if kind == "melds":
        return extend((), rack, new_melds(rack, okey_for(indicator)), needed)
    return extend((), rack, new_pairs(rack, indicator, rules=rules), needed)
