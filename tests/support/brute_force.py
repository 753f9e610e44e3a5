"""Slow and obvious answers, which ask the engine alone what is legal."""

from contextlib import suppress
from functools import cache
from itertools import combinations, permutations

from config.lib.refusal import Refusal
from game.engine.actions import ENDS, Action
from game.engine.board import lay_offs_left
from game.engine.legality import refusal_of
from game.engine.melds import lay_offs, read_meld, read_pair, swaps
from game.engine.moves import move
from game.engine.rules import BOOK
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
def most_pairs(rack, indicator, rules=BOOK):
    pairs = {pair for pair in combinations(rack, 2) if read_pair(pair, indicator, rules)}
    rests = (without(rack, pair) for pair in pairs)
    return max((1 + most_pairs(rest, indicator, rules) for rest in rests), default=0)


def _candidates(view):
    _, rack, board = view
    okey = board.okey
    for meld in melds_in(in_order(rack), okey):
        yield Action("lay", groups=(meld.tiles,))
    for pair in sorted(set(permutations(rack, 2))):
        if pair[0] <= pair[1] and read_pair(pair, board.indicator):
            yield Action("lay_pairs", groups=(pair,))
    for index, meld in enumerate(board.melds):
        for tile in dict.fromkeys(rack):
            if tile in swaps(meld, okey):
                yield Action("swap", tile, index)
            if tile in lay_offs(meld, okey):
                yield from (Action("lay_off", tile, index, end) for end in ENDS)


def steps(view, is_allowed=lambda view, action: True):
    """Each action that puts tiles down, with the view after it."""
    for action in _candidates(view):
        if is_allowed(view, action):
            with suppress(Refusal):
                yield action, move(view, action)


def _state(view):
    seat, rack, board = view
    turn, older = board.turn, len(board.turn.older_melds)
    table = [
        (meld, [lay_offs_left(board, index, end) for end in ENDS])
        for index, meld in enumerate(board.melds)
    ]
    table[older:] = sorted(table[older:])
    return in_order(rack), repr(table), bool(board.openings[seat]), turn.taken in turn.placed


def reachable(view, is_allowed=lambda view, action: True):
    """Every view that putting tiles down can lead to."""
    seen, waiting = set(), [view]
    while waiting:
        view = waiting.pop()
        if (state := _state(view)) not in seen:
            seen.add(state)
            yield view
            waiting += (after for _, after in steps(view, is_allowed))


def endings(view):
    """Those in which a discard is allowed."""
    return (after for after in reachable(view) if not refusal_of(after.board, "discard"))
