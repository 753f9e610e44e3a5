"""Starting without waiting any longer, with bots who give up their seats to whoever comes."""

from config.lib.refusal import Refusal
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table
from lobby.tables.owner import owned, start_locked
from ratings.accounts.models import Player


def start_with_bots(table: Table, owner: Player, level: str) -> None:
    with owned(table, owner) as table:
        seats = {seat.number: seat for seat in table.seats.all()}
        if any(seat.held_for_id for seat in seats.values()):
            raise Refusal("someone_invited")
        # The owner asked for an unrated match, and four people's might be rated.
        if len(seats) == len(SEATS):
            raise Refusal("table_filled")
        Seat.objects.bulk_create(
            Seat(table=table, number=number, bot=level) for number in SEATS if number not in seats
        )
        table.match.options = table.match.options._replace(open_bots=True)
        table.match.save(update_fields=["more_options"])
        start_locked(table, by=owner)
