"""Slow and obvious answers, which ask the engine alone what is legal."""

from functools import cache
from itertools import combinations, permutations

from config.lib.refusal import Refusal
from game.engine.actions import Action
from game.engine.legality import refusal_of
from game.engine.melds import lay_offs, read_meld, read_pair, swaps
from game.engine.moves import move
from game.engine.tiles import face_of, in_order, without


@cache
def melds_of(tiles, okey):
    """Every meld of exactly these tiles, with the okeys in every place."""
    ordinary = sorted((t for t in tiles if t != okey), key=lambda t: face_of(t, okey)[1])
    found = set()
    for places in combinations(range(len(tiles)), len(tiles) - len(ordinary)):
        rest = iter(ordinary)
        found.add(
            read_meld(tuple(okey if p in places else next(rest) for p in range(len(tiles))), okey)
        )
    return sorted(found - {None})


@cache
def melds_in(rack, okey):
    subsets = {s for size in range(3, len(rack) + 1) for s in combinations(rack, size)}
    return [meld for subset in sorted(subsets) for meld in melds_of(subset, okey)]


def best_value(rack, okey):
    melds = melds_in(in_order(rack), okey)

    @cache
    def best(rack):
        fitting = (m for m in melds if all(m.tiles.count(t) <= rack.count(t) for t in m.tiles))
        return max((meld.value + best(without(rack, meld.tiles)) for meld in fitting), default=0)

    return best(in_order(rack))


@cache
def most_pairs(rack, indicator):
    pairs = {pair for pair in combinations(rack, 2) if read_pair(pair, indicator)}
    return max((1 + most_pairs(without(rack, pair), indicator) for pair in pairs), default=0)


def _candidates(view):
    _, rack, board = view
    okey = board.okey
    for meld in melds_in(in_order(rack), okey):
        yield Action("lay", groups=(meld.tiles,))
    for pair in set(permutations(rack, 2)):
        if pair[0] <= pair[1] and read_pair(pair, board.indicator):
            yield Action("lay_pairs", groups=(pair,))
    for index, meld in enumerate(board.melds):
        for tile in set(rack):
            if tile in swaps(meld, okey):
                yield Action("swap", tile, index)
            if tile in lay_offs(meld, okey):
                yield from (Action("lay_off", tile, index, end) for end in ("low", "high"))


def endings(view):
    """Every view that putting tiles down can lead to, and in which a discard is allowed."""
    seen, waiting = set(), [view]
    while waiting:
        view = waiting.pop()
        seat, rack, board = view
        turn = board.turn
        is_open = bool(board.openings[seat])
        state = (in_order(rack), tuple(sorted(board.melds)), is_open, turn.taken in turn.placed)
        if state in seen:
            continue
        seen.add(state)
        if not refusal_of(board, "discard"):
            yield view
        for action in _candidates(view):
            try:
                waiting.append(move(view, action))
            except Refusal:
                continue
