"""Which tables quick play tries, in what order, and which seat it takes at one."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from config.lib import site_time
from game.match.options import ONE_HAND
from game.match.presets import DIFFERENCES
from game.storage.loading import load
from game.storage.models import Match, having_options
from game.storage.unreadable import Unreadable
from lobby.tables.absentees import overdue_at
from lobby.tables.finding import listed_tables, tables_with
from lobby.tables.limits import SEATS, SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat, Table
from lobby.tables.pairing import Pairing, Seats, across, pairing_with
from lobby.tables.welcome import doors_of
from ratings.accounts.models import Player

# Only a match's log says who is there, so no more than these are read.
MATCHES_READ = 10


@dataclass
class Party:
    """Who looks for a table. Receivers of `party_forming` fill in all but the player."""

    player: Player
    partner: Player | None = None
    friends: Collection[int] = ()
    kept_apart: Collection[int] = ()
    are_friends: Callable[[int, int], bool] = lambda _one, _other: False

    @property
    def wants_to_face(self) -> Collection[int]:
        return [self.partner.pk] if self.partner else self.friends

    @property
    def members(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]


def seats_at(table: Table) -> Seats:
    """An absentee's counts as free."""
    overdue = overdue_at(table)
    return {seat.number: seat for seat in table.seats.all() if seat not in overdue}


def waiting_tables(party: Party, wanted: Mapping[str, Any], auto_start: bool) -> list[Table]:
    """The best first."""
    waiting = listed_tables().filter(match__status=Match.Status.WAITING)
    suitable = waiting.filter(having_options(wanted, "match__"), _of_the_game(wanted))
    # A partner who waits already has chosen the length and the rules for both. But only naming
    # them asks for a game other than the book's: an invitation can be ignored.
    is_held = Q(seats__held_for=party.player) & _of_the_game(wanted)
    awaited = is_held | Q(seats__player__in=party.members[1:])
    kind = {name: wanted[name] for name in ("partners", "friendly", "open_bots") if name in wanted}
    partners = waiting.filter(awaited, having_options(kind, "match__"))
    joined = [table for table in _open_to(party, partners) if _is_joining(party, table)]
    others = [
        table
        for table in _open_to(party, suitable)
        if table not in joined and not all(map(_is_idle, _people(table)))
    ]
    others.sort(key=lambda table: _rank(party, table, auto_start))
    return joined + others


def running_tables(party: Party, wanted: Mapping[str, Any]) -> Iterable[Table]:
    """Unrated matches in which a bot gives up its seat: those with most people, then the newest."""
    is_ruled_out = any(wanted.get(name) is False for name in ("friendly", "open_bots"))
    if is_ruled_out or party.partner or party.player.is_bot:
        return []
    tables = tables_with({**wanted, "open_bots": True}, free=True).filter(_of_the_game(wanted))
    running = tables.filter(match__status=Match.Status.RUNNING, match__rated=False)
    found = sorted(_open_to(party, running), key=lambda table: -len(_people(table)))
    return filter(_is_worth_joining, found[:MATCHES_READ])


def _of_the_game(wanted: Mapping[str, Any]) -> Q:
    """With just the house rules that were asked for, and of one hand only if that was."""
    rules = having_options({name: wanted.get(name, False) for name in DIFFERENCES}, "match__")
    is_single = Q(match__hands=ONE_HAND)
    return rules & (is_single if wanted.get("hands") == ONE_HAND else ~is_single)


def seat_for(party: Party, table: Table) -> Pairing | None:
    """Their seat, and who moves to free it. None if they are not to be put at this table."""
    seats, player = seats_at(table), party.player
    if any({seat.player_id, seat.held_for_id} & set(party.kept_apart) for seat in seats.values()):
        return None
    has_bot_account = any(person.is_bot for person in _players(_people(table)))
    is_practice = has_bot_account or any(seat.bot for seat in seats.values())
    # A bot account joins only what is practice already, and people are not sent to one.
    if not is_practice if player.is_bot else has_bot_account:
        return None
    own = [number for number, seat in seats.items() if seat.held_for_id == player.pk]
    free = [number for number in SEATS if number not in seats]
    bots = [number for number, seat in seats.items() if seat.bot]
    takeable = own + free + (bots if table.match.options.open_bots and not player.is_bot else [])
    if party.partner:
        theirs = [n for n, s in seats.items() if party.partner.pk in (s.player_id, s.held_for_id)]
        takeable = [n for n in takeable if across(n) in (theirs or free)]
    elif table.match.partners:
        # Across from a friend, or else from anyone, which leaves two facing seats for a pair.
        def order(number: int) -> tuple[bool, ...]:
            facing = seats.get(across(number))
            is_friend = facing is not None and facing.player_id in party.friends
            is_person = facing is not None and not facing.bot
            return number not in own, not is_friend, number in bots, not is_person, facing is None

        takeable.sort(key=order)
    plain = Pairing(takeable[0], []) if takeable else None
    if own or not (table.is_waiting and table.match.partners) or _faces(party, seats, plain):
        return plain
    return pairing_with(party.wants_to_face, seats, party.are_friends) or plain


def _faces(party: Party, seats: Seats, place: Pairing | None) -> bool:
    facing = seats.get(across(place.seat)) if place else None
    return facing is not None and facing.player_id in party.wants_to_face


def _open_to(party: Party, tables: QuerySet[Table]) -> list[Table]:
    doors = doors_of(tables)
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    return [
        table
        for table in tables.select_related("match").prefetch_related(seats)
        if (door := doors.get(table.match.code))
        and not any(map(door.refusal, party.members))
        and seat_for(party, table) is not None
    ]


def _people(table: Table) -> list[Seat]:
    return [seat for seat in seats_at(table).values() if seat.player_id]


def _players(seats: Iterable[Seat]) -> list[Player]:
    return [seat.player for seat in seats if seat.player]


def _is_idle(seat: Seat) -> bool:
    return seat.seen_at < site_time.now() - SHOWN_IDLE_SECONDS


def _is_joining(party: Party, table: Table) -> bool:
    """Whether they would sit across from the partner that they named, or else from a friend."""
    place = seat_for(party, table) if table.match.partners else None
    return place is not None and (bool(place.moves) or _faces(party, seats_at(table), place))


def _rank(party: Party, table: Table, auto_start: bool) -> tuple[float, ...]:
    options, people, seats = table.match.options, _people(table), table.seats.all()
    bots = sum(bool(seat.bot) for seat in seats)
    ratings = [person.rating for person in _players(people)]
    return (
        not _is_joining(party, table),
        any(map(_is_idle, people)),
        bool(bots) or not options.may_be_rated,
        -len(people),
        bots,
        -len(seats),
        options.auto_start != auto_start,
        abs(sum(ratings) / len(ratings) - party.player.rating),
        table.pk,
    )


def _is_worth_joining(table: Table) -> bool:
    """Someone is there, and a whole hand is still to be dealt."""
    try:
        state = load(table.match)
    except Unreadable:
        return False
    gone_before = site_time.now() - state.options.pace.stand_in
    is_attended = any(
        seat.away_since is None and (seat.offline_since is None or seat.offline_since > gone_before)
        for seat in state.people
    )
    return is_attended and state.hand_number < state.hands
