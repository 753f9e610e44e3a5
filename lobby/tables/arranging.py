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
from lobby.tables.signals import sat_down, table_started
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player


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
    people = _fill(table, seats, contest.unseated)
    services.start_match(table.match, seats, rated)
    announce_change(table)
    table_started.send(Table, table=table, player_ids=people)
    return table


def _fill(table: Table, seats: Sequence[Player | str], unseated: Collection[int]) -> list[int]:
    """All four at once, since a round has up to 100 tables. Returns who has got a `Seat`."""
    locked = lock_players(*(holder.pk for holder in seats if isinstance(holder, Player)))
    rows = []
    for number, holder in enumerate(seats):
        if isinstance(holder, str):
            rows.append(Seat(table=table, number=number, bot=holder))
            continue
        if not locked[holder.pk].is_active:
            raise Refusal("account_closed")
        holder.is_bot = locked[holder.pk].is_bot
        if holder.pk not in unseated:
            rows.append(Seat(table=table, number=number, player=holder))
    try:
        Seat.objects.bulk_create(rows)
    except IntegrityError:
        raise Refusal("seated_elsewhere") from None
    people = [row.player_id for row in rows if row.player_id]
    sat_down.send(Table, table_id=table.pk, player_ids=people)
    return people
