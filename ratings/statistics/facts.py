"""What the game tells of an ended, rated match. Hands are stored in this shape: only add to it."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

FOULS = ("okey", "playable", "collect")


class Opened(IntEnum):
    NEVER = 0
    MELDS = 1
    PAIRS = 2
    SOMEHOW = 3  # a finisher's partner, in a hand whose moves cannot be made again


class Finished(IntEnum):
    NO = 0
    PLAIN = 1
    OKEY = 2
    PAIRS = 3
    PAIRS_OKEY = 4
    FROM_HAND = 5
    FROM_HAND_OKEY = 6


class SeatFacts(NamedTuple):
    player: int | None  # who held the seat when the hand ended
    score: int
    opened: Opened
    size: int  # of the opening, in points or pairs; 0 if it is not known
    finished: Finished
    fouls: tuple[int, ...]  # how many of each of `FOULS`


# For each hand, its four seats. A void hand has none.
Hands = Sequence[Sequence[SeatFacts]]


class Result(NamedTuple):
    seat: int
    place: int
    points: int


class MatchFacts(NamedTuple):
    code: str
    partners: bool
    private: bool
    started_at: int  # in seconds since 1970
    hands: Hands
    results: Mapping[int, Result]  # by player, for those who played it to the end

    def are_partners(self, seat: int, other: int) -> bool:
        return self.partners and seat % 2 == other % 2
