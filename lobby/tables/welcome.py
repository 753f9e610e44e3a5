"""Who may take a free seat. Sitting down is held to this, and pages offer a seat by it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet

from config.lib.refusal import Refusal
from game.storage.models import Participant
from lobby.tables.models import Seat, Table
from ratings.accounts.models import Player


class Newcomer(NamedTuple):
    pk: int
    rating: int
    is_bot: bool


@dataclass
class Door:
    """All that a table asks of a newcomer. It is read once, and answers for any number of them."""

    min_rating: int | None
    is_rated: bool
    # Those who were removed or who left the match, each with their refusal's code.
    shut_to: dict[int, str] = field(default_factory=dict)

    @property
    def is_open_to_all(self) -> bool:
        return not (self.min_rating or self.is_rated or self.shut_to)

    def refusal(self, newcomer: Newcomer | Player) -> Refusal | None:
        if code := self.shut_to.get(newcomer.pk):
            return Refusal(code)
        if self.min_rating is not None and newcomer.rating < self.min_rating:
            return Refusal("rating_too_low", rating=self.min_rating)
        return Refusal("bot_in_rated_match") if newcomer.is_bot and self.is_rated else None


def doors_of(tables: QuerySet[Table]) -> dict[str, Door]:
    """By the table's id."""
    rows = tables.values_list("match__code", "min_rating", "match__rated")
    doors = {code: Door(min_rating, is_rated) for code, min_rating, is_rated in rows}
    left = Participant.objects.filter(match__code__in=doors, left=True)
    for code, player in left.values_list("match__code", "player"):
        doors[code].shut_to[player] = "left_match"
    removed = Table.removed.through.objects.filter(table__match__code__in=doors)
    for code, player in removed.values_list("table__match__code", "player"):
        doors[code].shut_to[player] = "removed"
    return doors


def newcomers(players: Iterable[int]) -> dict[int, Newcomer]:
    rows = Player.objects.filter(pk__in=players).values_list(*Newcomer._fields)
    return {row[0]: Newcomer(*row) for row in rows}


def check_welcome(table: Table, player: Player) -> None:
    for door in doors_of(Table.objects.filter(pk=table.pk)).values():
        if refusal := door.refusal(player):
            raise refusal


def refusal_at(table_id: int, player_id: int) -> Refusal | None:
    """Why this player would not be given a free seat. Their own seat, or one held, is theirs."""
    sits_at = Seat.objects.filter(player=player_id).values_list("table", flat=True).first()
    if sits_at is not None:
        return None if sits_at == table_id else Refusal("seated_elsewhere")
    if Seat.objects.filter(table=table_id, held_for=player_id).exists():
        return None
    for door in doors_of(Table.objects.filter(pk=table_id)).values():
        for newcomer in newcomers([player_id]).values():
            return door.refusal(newcomer)
    return None
