"""What an opponent has given away in this hand: what they threw, let pass, took and freed."""

from typing import NamedTuple

from game.bots.counting import bit_of, number_of, other_colours
from game.engine.board import Board, previous_seat
from game.engine.charges import placer_of
from game.engine.solver.masks import EVERY_FACE, bits_of


class Company(NamedTuple):
    """Some faces, and those that would have made melds with them."""

    same: int
    in_set: int
    beside: int
    two_away: int

    def has(self, bit: int) -> list[float]:
        return [1.0 if bit & faces else 0.0 for faces in self]


class Clues(NamedTuple):
    thrown: Company
    passed: Company  # offered from the left, and not taken
    numbers: list[int]  # of the tiles thrown, in order
    takes: int
    okeys: int  # freed by a swap and not seen since


def clues_about(board: Board, seat: int) -> Clues:
    thrown = passed = offered = takes = okeys = 0
    numbers = []
    for who, do, tiles in board.history:
        bit = bit_of(tiles[0], board.okey) if tiles else 0
        if who == previous_seat(seat) and do == "discard":
            offered = bit
        elif who == seat and do == "discard":
            thrown, passed, offered = thrown | bit, passed | offered, 0
            numbers.append(number_of(bit) if bit else 0)
        elif who == seat and do == "take":
            offered, takes = 0, takes + 1
        elif who == seat and do == "swap":
            okeys += 1
    okeys = okeys and max(okeys - _okeys_placed(board, seat), 0)
    return Clues(_company(thrown), _company(passed), numbers, takes, okeys)


def _okeys_placed(board: Board, seat: int) -> int:
    return sum(
        tile == board.okey and placer_of(board, index, place) == seat
        for index, meld in enumerate(board.melds)
        for place, tile in enumerate(meld.tiles)
    )


def _company(faces: int) -> Company:
    in_set = 0
    for bit in bits_of(faces):
        in_set |= other_colours(bit)
    beside = (faces << 1 | faces >> 1) & EVERY_FACE
    return Company(faces, in_set, beside, (faces << 2 | faces >> 2) & EVERY_FACE)
