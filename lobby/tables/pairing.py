"""Making room at a table with partners, so that a newcomer can face a friend."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from lobby.tables.limits import SEATS
from lobby.tables.models import Seat

Seats = Mapping[int, Seat]


class Pairing(NamedTuple):
    seat: int  # The newcomer's.
    # From and to, in an order in which each finds its seat free.
    moves: list[tuple[int, int]]


def across(number: int) -> int:
    return (number + 2) % len(SEATS)


def pairing_with(
    friends: Collection[int], seats: Seats, are_friends: Callable[[int, int], bool]
) -> Pairing | None:
    """It moves only those whom quick play placed, and parts nobody from a partner they chose."""
    free = [number for number in SEATS if number not in seats]
    for friend in seats.values():
        facing = seats.get(across(friend.number))
        if not (free and facing and friend.player_id in friends) or facing.held_for_id:
            continue
        if _are_a_pair(friend, facing, are_friends):
            continue
        spare = free[0]
        if facing.is_placed:
            return Pairing(facing.number, [(facing.number, spare)])
        single = seats.get(across(spare))
        if friend.is_placed and single is None:
            return Pairing(across(spare), [(friend.number, spare)])
        if friend.is_placed and single and single.is_placed:
            return Pairing(single.number, [(friend.number, spare), (single.number, friend.number)])
    return None


def _are_a_pair(one: Seat, other: Seat, are_friends: Callable[[int, int], bool]) -> bool:
    if one.player_id is None or other.player_id is None:
        return False
    is_chosen = one.sat_facing_id == other.player_id or other.sat_facing_id == one.player_id
    return is_chosen or are_friends(one.player_id, other.player_id)
