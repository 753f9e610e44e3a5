"""The seats that a full public table has awaited for so long that quick play may give them away."""

from django.conf import settings

from config.lib import site_time
from config.lib.refusal import Refusal
from lobby.tables.limits import AWAITED_SECONDS, SEATS
from lobby.tables.models import Seat, Table
from lobby.tables.seating import unseat
from ratings.accounts.models import Player


def overdue_at(table: Table) -> list[Seat]:
    """It needs no query if the seats were prefetched."""
    seats = list(table.seats.all())
    is_full = len(seats) == len(SEATS) and not any(seat.held_for_id for seat in seats)
    if not is_full or not table.is_waiting or table.match.private:
        return []
    # The mark may be from an earlier time that the table was full.
    due_at = max(seat.taken_at for seat in seats) + settings.AUTO_START_SECONDS
    before = site_time.now() - AWAITED_SECONDS
    people = [seat for seat in seats if seat.player_id]
    overdue = [s for s in people if s.is_awaited and max(due_at, s.awaited_since or 0) <= before]
    return overdue if len(overdue) < len(people) else []


def make_room(table: Table, newcomer: Player) -> None:
    """Under the table's lock, which the start that follows a return needs too."""
    for seat in overdue_at(table):
        if newcomer.is_bot:
            raise Refusal("table_full")
        unseat(table, seat.number, "idle")
