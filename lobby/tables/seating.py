"""Opening a table, sitting down and leaving."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game import services
from game.match.occasions import CLUB, CONTESTS
from game.match.options import MatchOptions
from game.storage.models import Match
from lobby.tables import lasting, limits
from lobby.tables.changes import alone_with_bots, announce_change, contests_of, locked, table_of
from lobby.tables.models import Seat, Table
from lobby.tables.pairing import across
from lobby.tables.signals import declined, deserted, seat_lost, seat_sought, standing_up
from lobby.tables.welcome import check_club, check_minimum, check_wait, check_welcome, needs_account
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active


@retry_deadlocks
@transaction.atomic
def open_table(
    owner: Player,
    options: MatchOptions,
    number: int = 0,
    min_rating: int | None = None,
    club_id: int | None = None,
) -> Table:
    if owner.is_guest and options.may_be_rated:
        raise Refusal("account_needed")
    check_minimum(options.hands, min_rating)
    rates.spend(f"tables.{owner.pk}", Rate(limits.TABLES_A_MINUTE, 60, "too_many_tables"))
    match = services.new_match(options, occasion=CLUB if club_id else "")
    table = Table.objects.create(match=match, owner=owner, min_rating=min_rating, club_id=club_id)
    take_seat(table, owner, number)
    check_wait(table, owner)
    lasting.begin(table)
    announce_change(table)
    return table


@retry_deadlocks
def sit(
    table: Table, player: Player, wanted: int | None = None, only_before_start: bool = False
) -> int:
    """Sits down, changes seat before the start, or takes over in a match. Returns the seat."""
    with locked(table) as table:
        own, number = _choose_seat(table, player, wanted)
        if table.is_running and only_before_start:
            raise Refusal("already_started")
        bot = table.seats.filter(number=number).exclude(bot="").first()
        if bot:
            bot.delete()
        if own and own.player_id:
            table.seats.filter(pk=own.pk).update(number=number)
            if bot:  # They change places, so that a full table stays full.
                bot.number = own.number
                Seat.objects.bulk_create([bot])
        elif own:
            # Whoever suspends or deletes them locks this table first.
            own.delete()
            _fill_seat(table, player, number, own.was_sent)
            check_wait(table, player)
        else:
            take_seat(table, player, number)
            check_wait(table, player)
            if table.is_running:
                services.join_match(table.match, player, number)
        if table.match.partners and not (own and own.player_id and own.number == number):
            facing = table.seats.filter(number=across(number)).values_list("player", "held_for")
            partner = next(filter(None, facing.first() or ()), None)
            table.seats.filter(number=number).update(is_placed=False, sat_facing=partner)
        announce_change(table)
        return number


@retry_deadlocks
@transaction.atomic
def move(table: Table, player: Player, leave_bots: bool = False) -> int:
    """`sit` before the start, giving up a seat at another waiting table only if it succeeds.

    With `leave_bots`, also one in a match where they are alone with bots.
    """
    old = table_of(player.pk)
    if old and old != table and (old.is_waiting or leave_bots):
        # In one order everywhere, or two who swap tables would wait for each other.
        both = sorted((old.match, table.match), key=lambda match: match.pk)
        for match in *both, *Match.objects.filter(warm_up_of=player):
            with suppress(Refusal):
                services.lock_match(match)
        lock_players(player.pk)
        is_alone = leave_bots and alone_with_bots(old.seats.filter(player=player)).exists()
        # In any other match they keep that seat, and so `sit` refuses.
        with suppress(Refusal):
            leave(old, player, only_before_start=not is_alone)
    with locked(table) as table:
        if table.is_running:
            raise Refusal("already_started")  # Also if it is full, since this says more.
        return sit(table, player)


def seat_on_offer(table: Table, player: Player, wanted: int | None = None) -> int:
    """The seat that `sit` would give just now, or its refusal."""
    if Seat.objects.filter(player=player).exclude(table=table).exists():
        raise Refusal("seated_elsewhere")
    if table.match.is_parked:
        raise Refusal("parked")
    number = _choose_seat(table, player, wanted)[1]
    check_wait(table, player)
    return number


@retry_deadlocks
def leave(table: Table, player: Player, only_before_start: bool = False) -> None:
    """Gives up a seat, or the hold on one. In a running rated match this is fleeing."""
    if table.match.warm_up_of_id == player.pk:
        services.discard_warm_ups(Match.objects.filter(pk=table.pk))
        return
    with locked(table) as table:
        seat = table.seats.filter(player=player) or table.seats.filter(held_for=player)
        if not (seat or contests_of(player.pk).filter(pk=table.pk).exists()):
            raise Refusal("not_seated")
        if table.is_running and only_before_start:
            raise Refusal("already_started")
        if table.is_running:
            if not table.match.is_parked:
                seat.delete()  # First, or the match's signal would take it for lost by absence.
            services.leave_match(table.match, player)
        else:
            vacate(table, seat[0].number)


@retry_deadlocks
def decline(table: Table, player: Player) -> None:
    """Says no to a rematch or an invitation. Unlike `leave`, it never costs a seat."""
    with locked(table) as table:
        declined.send(Table, table=table, player_id=player.pk)
        release(table, player)


@retry_deadlocks
def release(table: Table, player: Player) -> None:
    """Ends the hold on a seat, if there still is one."""
    with locked(table) as table:
        for seat in table.seats.filter(held_for=player):
            vacate(table, seat.number)


def leave_everywhere(player: Player) -> None:
    theirs = Q(seats__player=player) | Q(seats__held_for=player)
    for table in *Table.objects.select_related("match").filter(theirs), *contests_of(player.pk):
        # The table may close, or its match end, before it is locked.
        with suppress(Refusal):
            leave(table, player)


@retry_deadlocks
def close(table: Table) -> bool:
    """Sends everyone away from a table that has not started. Tells whether it was one."""
    with locked(table) as table:
        if not table.is_waiting:
            return False
        standing_up.send(Table, table=table, numbers=limits.SEATS)
        for seat in table.seats.filter(player__isnull=False):
            seat_lost.send(Table, table=table, player_id=seat.player_id, why="closed")
        announce_change(table)
        services.discard_match(table.match)
        return True


def unseat(table: Table, number: int, why: str, cost: int = 0) -> None:
    """`vacate`, when whoever sits there did not ask for it, and so is told why."""
    player_id = table.seats.filter(number=number).values_list("player", flat=True).first()
    if player_id:
        seat_lost.send(Table, table=table, player_id=player_id, why=why, cost=cost)
    vacate(table, number, sleeper=player_id if why == "idle" else None)


def vacate(table: Table, number: int, sleeper: int | None = None) -> None:
    """Frees a locked table's seat. Ownership passes on. Left empty, it closes unless it lasts."""
    lasting.begin(table)  # For one that an older release opened.
    if table.is_waiting:
        standing_up.send(Table, table=table, numbers=[number], is_idle=bool(sleeper))
    table.seats.filter(number=number).delete()
    people = table.seats.filter(player__isnull=False).order_by("player__is_bot", "pk")
    remaining = list(people.values_list("player", flat=True))
    table.seats.filter(held_by__isnull=False).exclude(held_by__in=remaining).delete()
    if table.owner_id not in remaining and not table.source:
        Table.objects.filter(pk=table.pk).update(owner=next(iter(remaining), None))
    is_deserted = table.is_waiting and not remaining
    if is_deserted:
        table.seats.filter(held_for__isnull=False).delete()  # Nobody is left to ask for them.
        deserted.send(Table, table=table, sleeper=sleeper)
    announce_change(table)
    if is_deserted and not lasting.lasts(table):
        services.discard_match(table.match)


def _choose_seat(table: Table, player: Player, wanted: int | None) -> tuple[Seat | None, int]:
    """The seat that is theirs or held for them, and the one that they would get."""
    if not (table.is_waiting or table.is_running):
        raise Refusal("match_over")
    if table.match.warm_up_of_id:
        raise Refusal("table_full")
    if table.match.occasion in CONTESTS:
        is_theirs = contests_of(player.pk).filter(pk=table.pk).exists()
        raise Refusal("already_seated" if is_theirs else "no_substitutes")
    seats = {seat.number: seat for seat in table.seats.all()}
    own = next((s for s in seats.values() if player.pk in (s.player_id, s.held_for_id)), None)
    if own is None and wanted is None and table.is_waiting:
        answers: list[tuple[Any, Any]] = seat_sought.send(Table, table=table, player=player)
        wanted = next((n for _, n in answers if n is not None and n not in seats), None)
    if own is None or own.held_by_id:
        check_welcome(table, player)
    elif table.is_running:
        raise Refusal("already_seated")
    elif player.is_guest and needs_account(table):
        raise Refusal("account_needed")  # A rematch opens every door but this one.
    if own and wanted in (None, own.number):
        return own, own.number
    is_makers_return = table.is_waiting and table.maker_id == player.pk and not own
    return own, _free_seat(seats, wanted, _bots_yield(table, player) or is_makers_return)


def check_room(table: Table, player: Player, wanted: int | None) -> None:
    """Refuses unless that seat, or else any, is free or has a bot that would give it up."""
    seats = {seat.number: seat for seat in table.seats.all()}
    _free_seat(seats, wanted, _bots_yield(table, player))


def _bots_yield(table: Table, player: Player) -> bool:
    """The bots keep their seats for people, so not for another bot."""
    return bool(table.match.chosen["open_bots"]) and not player.is_bot


def _free_seat(seats: dict[int, Seat], wanted: int | None, bots_yield: bool) -> int:
    on_offer = [number for number in limits.SEATS if number not in seats]
    if bots_yield:
        on_offer += sorted(number for number, seat in seats.items() if seat.bot)
    if wanted is None:
        if not on_offer:
            raise Refusal("table_full")
        return on_offer[0]
    if wanted not in on_offer:
        raise Refusal("seat_held" if seats[wanted].held_for_id else "seat_taken")
    return wanted


def take_seat(table: Table, player: Player, number: int) -> None:
    """Since the request began, the account may have been closed, or made a bot's."""
    player.is_bot = hold_active(player.pk).is_bot
    check_club(table, player)
    _fill_seat(table, player, number)


def _fill_seat(table: Table, player: Player, number: int, was_sent: bool = False) -> None:
    """The table's lock guards the seat; the unique key on its player guards the other tables."""
    try:
        Seat.objects.create(table=table, number=number, player=player, was_sent=was_sent)
    except IntegrityError:
        raise Refusal("seated_elsewhere") from None
    lasting.hand_over(table, player)
