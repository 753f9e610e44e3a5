"""Who held a seat when, so that nobody is credited with another's hands or moves."""

from collections.abc import Iterable
from typing import NamedTuple

from game.match.entries import Deal, Entry, HandEnd, Join, Leave, Move, Start
from game.storage import log
from game.storage.models import Match
from game.study.frames import span_of
from game.study.wording import bot_name


class Holder(NamedTuple):
    player: int | None
    name: str | None


BOT = Holder(None, None)


class Made(NamedTuple):
    turn: int  # of its seat, from 1
    by: str
    name: str | None


def holders_by_hand(entries: Iterable[Entry]) -> list[list[list[Holder]]]:
    """For each finished hand and each seat, all who held it between the deal and the end."""
    seats: list[Holder] = []
    hand: list[list[Holder]] = []
    finished = []
    for entry in entries:
        seats = _seats_after(seats, entry)
        if isinstance(entry, Deal):
            hand = [[holder] for holder in seats]
        elif isinstance(entry, Leave | Join) and hand:
            hand[entry.seat].append(seats[entry.seat])
        elif isinstance(entry, HandEnd):
            finished.append(hand)
            hand = []
    return finished


def names_of(holders: Iterable[Holder], seat: int) -> str:
    return " → ".join(holder.name or bot_name(seat) for holder in dict.fromkeys(holders))


def moves_of(match: Match, hand: int, seat: int) -> dict[int, Made]:
    """The seat's moves in a finished hand, by how many of the hand's came before."""
    span = span_of(match, hand)
    seats: list[Holder] = []
    moves, number, turn = {}, 0, 1
    for _, entry in log.read_through(match.pk, span[0], span[-1]):
        seats = _seats_after(seats, entry)
        if isinstance(entry, Move):
            if entry.seat == seat:
                moves[number] = Made(turn, entry.by, seats[seat].name)
                turn += entry.action["do"] == "discard"
            number += 1
    return moves


def _seats_after(seats: list[Holder], entry: Entry) -> list[Holder]:
    if isinstance(entry, Start):
        return [Holder(seat.get("player"), seat.get("name")) for seat in entry.seats]
    if isinstance(entry, Leave | Join):
        holder = Holder(entry.player, entry.name) if isinstance(entry, Join) else BOT
        return [holder if seat == entry.seat else other for seat, other in enumerate(seats)]
    return seats
