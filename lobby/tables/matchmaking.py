"""The short ways to a table: practice, quick play and the rematch."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from django.db import transaction

from config.lib.locks import lock_until_commit, retry_deadlocks
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from game.match.occasions import CONTESTS
from game.match.options import HANDS, LONGEST_TURN, MatchOptions
from game.match.presets import options_of
from lobby.tables import choosing, limits, owner
from lobby.tables.absentees import make_room
from lobby.tables.changes import announce_change, locked, rematch_offer, table_of, table_topic
from lobby.tables.choosing import Party
from lobby.tables.models import Seat, Table
from lobby.tables.pairing import across
from lobby.tables.seating import open_table, sit
from lobby.tables.signals import partner_wanted, party_forming, rematch_offered
from lobby.tables.welcome import check_club, members_at
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.fair_play.flights import seconds_to_wait

SHORTEST_MATCH = HANDS[0]
# Another may take the seat first, so a few tables are tried before a new one is opened.
QUICK_PLAY_TRIES = 5


@retry_deadlocks
@transaction.atomic
def open_practice(player: Player, level: str, **rules: bool) -> Table:
    """A table with three bots, ready to start. Nobody is waiting, so its turns are the longest."""
    # Its bots can be swapped for people, which must not get around who may play rated.
    friendly = player.is_guest or seconds_to_wait(player.pk) > 0
    options = {"hands": SHORTEST_MATCH, "turn_seconds": LONGEST_TURN, "friendly": friendly}
    table = open_table(player, MatchOptions.of(options | rules))
    for number in limits.SEATS[1:]:
        owner.seat_bot(table, player, number, level)
    return table


@retry_deadlocks
@transaction.atomic
def quick_play(
    player: Player,
    hands: int | None = None,
    partners: bool | None = None,
    *,
    partner: str | None = None,
    auto_start: bool | None = None,
    **options: bool | None,
) -> Table:
    """None wishes for nothing. `auto_start` rules out no table, or it would split a small crowd."""
    wishes = {"hands": hands, "partners": True if partner else partners, **options}
    wanted = options_of("book") | {name: wish for name, wish in wishes.items() if wish is not None}
    lock_until_commit("quick play")  # Or each would miss the table that another is opening.
    if table_of(player.pk):
        raise Refusal("seated_elsewhere")
    party = Party(player)
    party_forming.send(Table, party=party, partner=partner)
    table = (
        _sit_at_one(choosing.waiting_tables(party, wanted, bool(auto_start)), party)
        or _sit_at_one(choosing.running_tables(party, wanted), party)
        or _open_for(party, wanted | {"auto_start": bool(auto_start)})
    )
    if party.partner:
        own = table.seats.get(player=player)
        partner_wanted.send(Table, table=table, party=party, seat=across(own.number))
        table.seats.filter(held_for=party.partner).update(was_sent=own.was_sent)
    return table


def _sit_at_one(tables: Iterable[Table], party: Party) -> Table | None:
    for table in islice(tables, QUICK_PLAY_TRIES):
        with suppress(Refusal), locked(table) as current:
            place = choosing.seat_for(party, current)
            if place is None or current.match.status != table.match.status:
                raise Refusal("table_full")  # Rolling back lets go of its lock.
            make_room(current, party.player)
            lock_players(*(member.pk for member in party.members))
            # The rows stay, and with them each warm-up and the time since when each has waited.
            for old, new in place.moves:
                current.seats.filter(number=old).update(number=new)
            is_awaited = current.seats.filter(held_for=party.player).exists()
            sit(current, party.player, place.seat)
            if not is_awaited:
                _mark_as_placed(party.player, was_sent=True)
            return current
    return None


def _open_for(party: Party, wanted: dict[str, Any]) -> Table:
    lock_players(*(member.pk for member in party.members))
    options = MatchOptions.of(wanted)
    if "friendly" not in wanted and any(member.is_guest for member in party.members):
        options = options.open_to_guests()
    table = open_table(party.player, options)
    _mark_as_placed(party.player)
    return table


def _mark_as_placed(player: Player, was_sent: bool = False) -> None:
    Seat.objects.filter(player=player).update(is_placed=True, was_sent=was_sent, sat_facing=None)


@retry_deadlocks
def rematch(table: Table, player: Player) -> Table:
    """The first to ask opens the new table and owns it. The others take the seats held there."""
    with locked(table) as table:
        if table.is_waiting or table.is_running:
            raise Refusal("match_not_over")
        if table.match.occasion in CONTESTS:
            raise Refusal("no_rematch")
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
            lock_players(*_people_of(old))
            number = old.lineup.index(player.pk)
            sit(new, player, None if new.seats.filter(number=number).exists() else number)
            _keep_seats(old, new, player)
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
    people = lock_players(*_people_of(old)).values()
    check_club(old, player)
    options = old.match.options
    if any(one.is_active and one.is_guest for one in people):
        options = options.open_to_guests()  # A guest may have taken over a bot's seat.
    new = open_table(player, options, old.lineup.index(player.pk), old.min_rating, old.club_id)
    _keep_seats(old, new, player)
    return new


def _people_of(old: Table) -> list[int]:
    return [who for who in old.lineup if isinstance(who, int)]


def _keep_seats(old: Table, new: Table, by: Player) -> None:
    """For the last match's bots and people, as far as their seats are free."""
    there = {seat.number: seat.player_id or seat.held_for_id for seat in new.seats.all()}
    others = [who for who in _people_of(old) if who not in there.values()]
    if new.club_id:
        others = list(members_at(new.match.code).intersection(others))
    invited = Player.objects.filter(is_active=True).in_bulk(others)
    for number, who in enumerate(old.lineup):
        if number in there:
            continue
        if isinstance(who, str):
            Seat.objects.create(table=new, number=number, bot=who)
        elif who in invited:
            Seat.objects.create(table=new, number=number, held_for=invited[who])
    announce_change(new)
    held = new.seats.filter(held_for__in=invited).values_list("held_for", flat=True)
    rematch_offered.send(Table, table=new, by=by.username, player_ids=held)
