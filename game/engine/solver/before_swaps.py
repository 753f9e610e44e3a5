"""A freed okey cannot help to open but can extend an opening's meld, so each is laid first."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from game.engine.board import OpeningKind
from game.engine.melds import Meld, read_meld
from game.engine.scoring import rack_value
from game.engine.solver.openings import Groups, openings
from game.engine.solver.outlines import Outline, best_outline
from game.engine.solver.placements import Position
from game.engine.tiles import Tile

# Openings compared for the cheapest rack. A finish, or any plan at all, is sought among them all.
_OPENINGS_COMPARED = 24
_OUTLINES_IN_A_HURRY = 80
_most_outlines = ContextVar("most_outlines", default=math.inf)


@contextmanager
def in_a_hurry() -> Iterator[None]:
    """Bounds the search. It may then miss what only one of thousands of openings allows."""
    token = _most_outlines.set(_OUTLINES_IN_A_HURRY)
    try:
        yield
    finally:
        _most_outlines.reset(token)


def opening_before_swaps(
    position: Position, kind: OpeningKind, needed: int, ideal: Outline
) -> tuple[Groups, Outline] | None:
    """An opening and the rest of its turn. `ideal` is that of a player who has opened."""
    return _search(position, kind, needed, ideal, _most_outlines.get())


# A bot asks twice, and this may go through more outlines than are remembered.
@lru_cache(maxsize=4)
def _search(
    position: Position, kind: OpeningKind, needed: int, ideal: Outline, outlines_left: float
) -> tuple[Groups, Outline] | None:
    okey, tried = position.okey, 0
    best, best_rank = None, math.inf

    def better_after(first: Groups) -> Outline | None:
        nonlocal outlines_left
        if (outlines_left := outlines_left - 1) < 0:
            return None
        tiles = tuple(tile for placement in first for tile in placement.tiles)
        laid = tuple(read_meld(p.tiles, okey) or Meld("pair", p.tiles) for p in first)
        missing = max(0, needed - sum(placement.size for placement in first))
        after = position.placing(tiles, position.table + laid)._replace(to_open=missing)
        outline = best_outline(after)
        return outline if outline and _rank(outline, okey) < best_rank else None

    def is_hopeless(begun: Groups) -> bool:
        """No better even if a freed okey could help to open. The first few are all compared."""
        return tried >= _OPENINGS_COMPARED and not better_after(begun)

    ways = openings(position.rack, position.indicator, kind, needed, position.rules, is_hopeless)
    for tried, first in enumerate(ways):
        if outline := better_after(first):
            best, best_rank = (first, outline), _rank(outline, okey)
        is_enough = best and tried >= _OPENINGS_COMPARED and len(ideal.kept) > 1
        is_due = outline or tried == _OPENINGS_COMPARED  # Otherwise the answer is as before.
        if is_enough or best_rank <= _rank(ideal, okey) or (is_due and is_hopeless(())):
            break
    return best


def _rank(outline: Outline, okey: Tile) -> int:
    kept = outline.kept
    return rack_value(kept, okey) if len(kept) > 1 else -1 - (kept[0] == okey)
