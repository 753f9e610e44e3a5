"""What a table's owner may do, all of it before the start."""

from collections.abc import Iterator
from contextlib import contextmanager

from config.lib.refusal import Refusal
from game import services
from lobby.tables.changes import announce_change, locked
from lobby.tables.limits import SEATS
from lobby.tables.models import Table
from lobby.tables.seating import unseat
from lobby.tables.signals import hold_cleared, table_started
from lobby.tables.welcome import check_minimum
from ratings.accounts.models import Player


@contextmanager
def owned(table: Table, player: Player) -> Iterator[Table]:
    with locked(table) as table:
        if not (table.is_waiting or table.is_running):
            raise Refusal("match_over")
        if table.owner_id != player.pk:
            raise Refusal("not_owner")
        if table.is_running:
            raise Refusal("already_started")
        yield table


def seat_bot(table: Table, owner: Player, number: int, level: str) -> None:
    """Puts a bot in a free seat, or changes the level of the one that is there."""
    with owned(table, owner) as table:
        seat = table.seats.filter(number=number).first()
        if seat and not seat.bot:
            raise Refusal("seat_held" if seat.held_for_id else "seat_taken")
        table.seats.update_or_create(number=number, defaults={"bot": level})
        announce_change(table)


def remove(
    table: Table, owner: Player, number: int, may_return: bool = False, name: str | None = None
) -> None:
    """Clears a seat of its bot, its hold or its person. A `name` says whom the owner means."""
    with owned(table, owner) as table:
        seat = table.seats.filter(number=number).first()
        if seat is None:
            raise Refusal("seat_empty")
        if name is not None and name != (seat.player.username if seat.player else ""):
            raise Refusal("seat_changed")
        if seat.player_id == owner.pk:
            raise Refusal("own_seat")
        if seat.player_id and not may_return:
            table.removed.add(seat.player_id)
        if seat.held_for_id:
            hold_cleared.send(Table, table=table, player_id=seat.held_for_id)
        unseat(table, number, "owner")


def set_min_rating(table: Table, owner: Player, min_rating: int | None) -> None:
    """Those already seated stay."""
    with owned(table, owner) as table:
        check_minimum(table.match.hands, min_rating)
        Table.objects.filter(pk=table.pk).update(min_rating=min_rating)
        announce_change(table)


def start(table: Table, owner: Player) -> None:
    with owned(table, owner) as table:
        start_locked(table, by=owner)


def start_locked(table: Table, by: Player | None = None) -> None:
    seats = table.seats.filter(held_for=None).select_related("player").order_by("number")
    if len(seats) < len(SEATS):
        raise Refusal("seats_free")
    chosen_by = [seat.player_id for seat in seats if seat.player_id and not seat.was_sent]
    services.start_match(
        table.match, [seat.player or seat.bot for seat in seats], chosen_by=chosen_by
    )
    announce_change(table)
    others = [seat.player_id for seat in seats if seat.player not in (None, by)]
    table_started.send(Table, table=table, player_ids=others)
