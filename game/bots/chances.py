"""The chances on which the house rules' charges hang, each a logistic model of a few signs.

`benchmarks/calibrate.py` fits the weights to self-play. A change to the signs needs new ones.
"""

from itertools import combinations
from math import exp, log
from operator import mul

from game.bots.counting import Unseen, bit_of
from game.engine.board import SEATS, Board, needed_to_open, next_seat, partner_of
from game.engine.melds import Meld, lay_offs, swaps
from game.engine.tiles import Tile, face_of

WEIGHTS: dict[str, tuple[float, ...]] = {
    "melds": (-4.35, 0.67, -0.14, 1.0, -0.45, 0.67, 0.54, -0.62, -0.03),
    "pairs": (-1.52, 0.02, 0.82, -0.08, -0.49, 0.69, 0.35, -0.07, -1.42),
    "swap": (-2.0, 0.48, -1.2, 0.71, -0.24, -0.83),
    "turn": (3.16, -3.11, 0.55, -2.36),
}


def chance(event: str, signs: list[float]) -> float:
    """With no signs the event cannot happen."""
    return 1 / (1 + exp(-sum(map(mul, WEIGHTS[event], signs)))) if signs else 0.0


def opening_signs(board: Board, seat: int, unseen: Unseen, discard: Tile) -> list[float]:
    """That the next player opens with this discard: the events `melds` and `pairs`."""
    following = next_seat(seat)
    if board.openings[following] or not board.stock:
        return []
    bit = bit_of(discard, board.okey)
    in_meld, in_pair = unseen.use_to_next(bit) if bit else (1, 1)
    return [
        1,
        log(in_meld + 0.03),
        log(in_pair + 0.03),
        log(face_of(discard, board.okey)[1]),
        board.stock / 10,
        not board.pockets[following],
        unseen.okeys,
        (needed_to_open(board, following, "melds") - board.edition.opening_value) / 10,
        needed_to_open(board, following, "pairs") - board.edition.opening_pairs,
    ]


def swap_signs(board: Board, seat: int, unseen: Unseen, meld: Meld, place: int) -> list[float]:
    """That an opponent of `seat` frees the okey at this place before the hand ends: `swap`."""
    okey = board.okey
    freeing = [tile for tile, at in swaps(meld, okey).items() if at == place]
    ways = unseen.copies(sum(bit_of(tile, okey) for tile in freeing))
    # A set of three takes one tile to fill it and another to free its okey.
    filling = lay_offs(meld, okey) if meld.kind == "set" else ()
    if filling:
        copies = [unseen.copies(bit_of(tile, okey)) for tile in filling]
        ways = sum(one * other for one, other in combinations(copies, 2))
    if not ways or not board.stock:
        return []
    opponents = [other for other in SEATS if other not in (seat, partner_of(seat, board.rules))]
    return [
        1,
        log(ways),
        bool(filling),
        log(board.stock),
        sum(not board.openings[other] for other in opponents),
        board.rules.partners,
    ]


def turn_signs(board: Board, seat: int) -> list[float]:
    """That the hand lasts until this seat's next turn: `turn`."""
    if not board.stock:
        return []
    sizes = [board.rack_sizes[other] for other in SEATS if other != seat and board.openings[other]]
    return [1, max(len(SEATS) - board.stock, 0), board.stock / 10, sum(1 / size for size in sizes)]
