"""The short ways to a table: practice, quick play and the rematch."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Avg, Count, Exists, OuterRef, Q
from django.db.models.functions import Abs

from config.lib import site_time
from config.lib.locks import lock_until_commit
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from game.engine.rules import Rules
from game.match.options import HANDS, LONGEST_TURN, MatchOptions
from game.storage.models import Match
from lobby.tables import limits, owner
from lobby.tables.changes import announce_change, locked, rematch_offer, table_of, table_topic
from lobby.tables.finding import tables_with
from lobby.tables.models import Seat, Table
from lobby.tables.seating import open_table, sit
from ratings.accounts.models import Player

SHORTEST_MATCH = HANDS[0]
# Another may take the seat first, so a few tables are tried before a new one is opened.
QUICK_PLAY_TRIES = 5
# Quick play leads to no table with one of these, unless it was asked for.
_NO_HOUSE_RULES = {name: False for name in Rules._fields if name not in ("partners", "raising")}


@transaction.atomic
def open_practice(player: Player, level: str) -> Table:
    """A table with three bots, ready to start. Nobody is waiting, so its turns are the longest."""
    # Its bots can be swapped for people, which must not make a guest's match rated.
    options = MatchOptions(SHORTEST_MATCH, turn_seconds=LONGEST_TURN, friendly=player.is_guest)
    table = open_table(player, options)
    for number in limits.SEATS[1:]:
        owner.seat_bot(table, player, number, level)
    return table


@transaction.atomic
def quick_play(
    player: Player, hands: int | None = None, partners: bool | None = None, **rules: bool | None
) -> Table:
    """None wishes for nothing."""
    wishes = {"hands": hands, "partners": partners, **rules}
    wanted = _NO_HOUSE_RULES | {name: wish for name, wish in wishes.items() if wish is not None}
    lock_until_commit("quick play")  # Or each would miss the table that another is opening.
    if table_of(player.pk):
        raise Refusal("seated_elsewhere")
    for table in _best_tables(player, wanted):
        with suppress(Refusal), locked(table) as current:
            if not current.is_waiting:
                raise Refusal("already_started")  # Rolling back lets go of its lock.
            sit(current, player)
            return current
    return open_table(player, MatchOptions.of(wanted))


def _best_tables(player: Player, wanted: dict[str, Any]) -> list[Table]:
    """Rated before practice, then the nearest to its start, then the nearest in rating."""
    idle_before = site_time.now() - limits.SHOWN_IDLE_SECONDS
    idle = Seat.objects.filter(table=OuterRef("pk"), player__isnull=False, seen_at__lt=idle_before)
    tables = (
        tables_with(wanted, free=True)
        .filter(Q(min_rating=None) | Q(min_rating__lte=player.rating))
        .filter(match__status=Match.Status.WAITING)
        .exclude(removed=player)
        .exclude(Exists(idle))
        .alias(
            taken=Count("seats"),
            bots=Count("seats", filter=~Q(seats__bot="")),
            bot_accounts=Count("seats", filter=Q(seats__player__is_bot=True)),
            distance=Abs(Avg("seats__player__rating") - player.rating),
        )
    )
    # A bot account joins only what is practice already, and people are not sent to one.
    is_practice = Q(bots__gt=0) | Q(bot_accounts__gt=0)
    tables = tables.filter(is_practice if player.is_bot else Q(bot_accounts=0))
    best = tables.order_by("bots", "-taken", "distance", "pk").select_related("match")
    return list(best[:QUICK_PLAY_TRIES])


def rematch(table: Table, player: Player) -> Table:
    """The first to ask opens the new table and owns it. The others take the seats held there."""
    with locked(table) as table:
        if table.is_waiting or table.is_running:
            raise Refusal("match_not_over")
        if player.pk not in table.lineup:
            raise Refusal("not_in_match")
        if table.rematch is not None:
            return _join_rematch(table, table.rematch, player)
        new = _open_rematch(table, player)
        Table.objects.filter(pk=table.pk).update(rematch=new)
        if offer := rematch_offer(table.pk):
            bus.announce(table_topic(table.pk), offer)
        return new


def _join_rematch(old: Table, new: Table, player: Player) -> Table:
    """Too late, it makes no substitute: that takes a `sit` of their own."""
    with locked(new) as new:
        if new.is_waiting and new.owner_id is None:  # Everyone left it, so all are asked anew.
            number = old.lineup.index(player.pk)
            sit(new, player, None if new.seats.filter(number=number).exists() else number)
            _keep_seats(old, new)
            if offer := rematch_offer(old.pk):
                bus.announce(table_topic(old.pk), offer)
        elif new.is_waiting:
            sit(new, player)
        elif not new.is_running:
            raise Refusal("rematch_over")
        elif not new.seats.filter(player=player).exists():
            raise Refusal("rematch_started")
        return new


def _open_rematch(old: Table, player: Player) -> Table:
    people = [who for who in old.lineup if isinstance(who, int)]
    options = old.match.options
    if Player.objects.filter(pk__in=people, is_active=True, is_guest=True).exists():
        options = options._replace(friendly=True)  # A guest may have taken over a bot's seat.
    new = open_table(player, options, old.lineup.index(player.pk), old.min_rating)
    _keep_seats(old, new)
    return new


def _keep_seats(old: Table, new: Table) -> None:
    """For the last match's bots and people, as far as their seats are free."""
    there = {seat.number: seat.player_id or seat.held_for_id for seat in new.seats.all()}
    others = [who for who in old.lineup if isinstance(who, int) and who not in there.values()]
    invited = Player.objects.filter(is_active=True).in_bulk(others)
    for number, who in enumerate(old.lineup):
        if number in there:
            continue
        if isinstance(who, str):
            Seat.objects.create(table=new, number=number, bot=who)
        elif who in invited:
            Seat.objects.create(table=new, number=number, held_for=invited[who])
    announce_change(new)
