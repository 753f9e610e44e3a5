"""Tables that code arranges, as a tournament does: given seats, no owner, and a start at once."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction

from config.lib.refusal import Refusal
from game import services
from game.match.options import MatchOptions, is_rated
from game.storage.models import SharedDeals
from lobby.tables.changes import announce_change
from lobby.tables.limits import SEATS, SOURCE_LENGTH
from lobby.tables.models import BotLevel, Seat, Table
from lobby.tables.seating import take_seat
from lobby.tables.signals import table_started
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active


class Contest(NamedTuple):
    occasion: str  # one of `CONTESTS`
    deals: SharedDeals | None = None
    # The ids of those who play without a `Seat`, and so may have one elsewhere. They get no notice.
    unseated: Collection[int] = ()


def arrange_table(
    seats: Sequence[Player | str],
    options: MatchOptions,
    source: str,
    rated: bool = True,
    contest: Contest | None = None,
) -> Table:
    """A string among the seats is a bot's level. `game.signals.match_ended` tells of the end.

    A source has one table, so a second call only finds it. If a player sits elsewhere, this is
    refused and nothing is made.
    """
    if len(seats) != len(SEATS) or any(
        isinstance(s, str) and s not in BotLevel.values for s in seats
    ):
        raise ValueError("a table needs four seats, each a player or a bot's level")
    if not 0 < len(source) <= SOURCE_LENGTH:
        raise ValueError(f"a source has 1 to {SOURCE_LENGTH} characters")
    people = [seat for seat in seats if isinstance(seat, Player)]
    has_no_bot = is_rated(isinstance(seat, str) or seat.is_bot for seat in seats)
    if rated and has_no_bot and options.may_be_rated and any(p.is_guest for p in people):
        raise Refusal("account_needed")
    try:
        return _arrange(seats, options, source, rated, contest or Contest(""))
    except IntegrityError:
        return Table.objects.select_related("match").get(source=source)


@transaction.atomic
def _arrange(
    seats: Sequence[Player | str], options: MatchOptions, source: str, rated: bool, contest: Contest
) -> Table:
    match = services.new_match(options, occasion=contest.occasion, deals=contest.deals)
    table = Table.objects.create(match=match, source=source)
    for number, holder in enumerate(seats):
        if isinstance(holder, str):
            Seat.objects.create(table=table, number=number, bot=holder)
        elif holder.pk in contest.unseated:
            holder.is_bot = hold_active(holder.pk).is_bot
        else:
            take_seat(table, holder, number)
    services.start_match(table.match, seats, rated)
    announce_change(table)
    people = [s.pk for s in seats if isinstance(s, Player) and s.pk not in contest.unseated]
    table_started.send(Table, table=table, player_ids=people)
    return table
