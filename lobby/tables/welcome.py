"""Who may take a free seat. Sitting down is held to this, and pages offer a seat by it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from config.lib.refusal import Refusal
from game.match.occasions import CLUB
from game.match.options import ONE_HAND, may_be_rated
from game.storage.models import Match
from lobby.tables.models import Seat, Table
from ratings.accounts.models import Player
from ratings.fair_play.flights import refuse_if_barred


class Newcomer(NamedTuple):
    pk: int
    rating: int
    is_bot: bool
    is_guest: bool = False


@dataclass
class Door:
    """All that a table asks of a newcomer. It is read once, and answers for any number of them."""

    min_rating: int | None
    is_rated: bool
    # Those who were removed or who left the match, each with their refusal's code.
    shut_to: dict[int, str] = field(default_factory=dict)
    needs_account: bool = False
    # A waiting table's maker, whom nobody can shut out of it.
    maker: int | None = None
    # Of a club's table.
    members: set[int] | None = None

    @property
    def is_open_to_all(self) -> bool:
        asks = self.min_rating or self.is_rated or self.shut_to or self.needs_account
        return not asks and self.members is None

    def refusal(self, newcomer: Newcomer | Player) -> Refusal | None:
        if self.members is not None and newcomer.pk not in self.members:
            return Refusal("members_only")
        if newcomer.pk == self.maker:
            return None
        if code := self.shut_to.get(newcomer.pk):
            return Refusal(code)
        if newcomer.is_guest and self.needs_account:
            return Refusal("account_needed")
        if self.min_rating is not None and newcomer.rating < self.min_rating:
            return Refusal("rating_too_low", rating=self.min_rating)
        return Refusal("bot_in_rated_match") if newcomer.is_bot and self.is_rated else None


def _could_be_rated(status: str, is_rated: bool, chosen: Mapping[str, Any]) -> bool:
    """Before the start a bot settles nothing, since a person may yet take its place."""
    return may_be_rated(chosen) if status == Match.Status.WAITING else is_rated


def needs_account(table: Table) -> bool:
    """Whether guests are kept from this table's seats."""
    match = table.match
    return _could_be_rated(match.status, match.rated, match.chosen)


def check_wait(table: Table, player: Player) -> None:
    """Call it once they have the seat: until then they might still flee from another.

    No `Door` asks it, so pages offer the seat and the answer has the time that is left just then.
    """
    if needs_account(table):
        refuse_if_barred(player.pk)


def members_at(code: str) -> set[int]:
    """Those of the club whose table this is."""
    members = Table.objects.filter(match__code=code).values_list("club__memberships__player")
    return {player for (player,) in members if player}


def check_club(table: Table, player: Player) -> None:
    """Call it with the player locked, as they are for their removal from the club."""
    if table.match.occasion == CLUB and player.pk not in members_at(table.match.code):
        raise Refusal("members_only")


def check_minimum(hands: int, min_rating: int | None) -> None:
    if min_rating and hands == ONE_HAND:
        raise Refusal("no_minimum")


def doors_of(tables: QuerySet[Table]) -> dict[str, Door]:
    """By the table's id, in one query, and one more for each club's table."""
    gone = FilteredRelation("match__participants", condition=Q(match__participants__left=True))
    columns = ("match__code", "min_rating", "match__rated", "gone__player", "removed")
    stage = ("match__status", "match__hands", "match__more_options")
    rows = tables.alias(gone=gone).values_list(*columns, *stage, "maker", "match__occasion")
    doors: dict[str, Door] = {}
    for code, min_rating, is_rated, left, removed, *rest in rows:
        status, hands, options, maker, occasion = rest
        needs_account = _could_be_rated(status, is_rated, {"hands": hands, **options})
        door = doors.setdefault(code, Door(min_rating, is_rated, needs_account=needs_account))
        door.maker = maker if status == Match.Status.WAITING else None
        if occasion == CLUB and door.members is None:
            door.members = members_at(code)
        for player, refusal in (left, "left_match"), (removed, "removed"):
            if player:
                door.shut_to[player] = refusal
    return doors


def newcomers(players: Iterable[int]) -> dict[int, Newcomer]:
    rows = Player.objects.filter(pk__in=players).values_list(*Newcomer._fields)
    return {row[0]: Newcomer(*row) for row in rows}


def check_welcome(table: Table, player: Player) -> None:
    for door in doors_of(Table.objects.filter(pk=table.pk)).values():
        if refusal := door.refusal(player):
            raise refusal


def refusal_at(table_id: int, player_id: int) -> Refusal | None:
    """Why this player would be turned away. Nobody who sits there or has a rematch is."""
    if Seat.objects.filter(player=player_id).exclude(table=table_id).exists():
        return Refusal("seated_elsewhere")
    theirs = Q(player=player_id) | Q(held_for=player_id, held_by=None)
    if Seat.objects.filter(theirs, table=table_id).exists():
        held = Table.objects.filter(
            pk=table_id, seats__held_for=player_id, seats__held_for__is_guest=True
        )
        return Refusal("account_needed") if any(map(needs_account, held)) else None
    for door in doors_of(Table.objects.filter(pk=table_id)).values():
        for newcomer in newcomers([player_id]).values():
            return door.refusal(newcomer)
    return None
