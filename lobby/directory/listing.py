"""Which tables the lobby lists, and in what order: those with a free seat first, newest first."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from game.storage.models import Match
from lobby.tables.cards import Card, cards_of
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat, Table

PAGE_SIZE = 48


def listed_tables() -> QuerySet[Table]:
    """The index on a match's status keeps finished tables out of the way."""
    live = (Match.Status.WAITING, Match.Status.RUNNING)
    return Table.objects.filter(match__status__in=live, match__private=False)


@dataclass(frozen=True)
class Selection:
    """A page of the list. The database answers it for HTTP, and cards in memory for sockets."""

    hands: int | None = None
    partners: bool | None = None
    free: bool = False
    page: int = 1

    @property
    def span(self) -> slice:
        return slice((self.page - 1) * PAGE_SIZE, self.page * PAGE_SIZE)

    def tables(self) -> QuerySet[Table]:
        last_seat = Seat.objects.filter(table=OuterRef("pk")).order_by("number")[len(SEATS) - 1 :]
        tables = listed_tables().alias(full=Exists(last_seat))
        if self.hands is not None:
            tables = tables.filter(match__hands=self.hands)
        if self.partners is not None:
            tables = tables.filter(match__partners=self.partners)
        if self.free:
            tables = tables.filter(full=False)
        return tables.order_by("full", "-pk")

    def admits(self, card: Card) -> bool:
        return (
            self.hands in (None, card["hands"])
            and self.partners in (None, card["partners"])
            and (card["free"] > 0 or not self.free)
        )

    def fetch(self) -> dict[str, Any]:
        tables = self.tables()
        return {"count": tables.count(), "results": list(cards_of(tables[self.span]).values())}


def in_order(cards: dict[int, Card]) -> list[Card]:
    return [cards[pk] for pk in sorted(cards, key=lambda pk: (not cards[pk]["free"], -pk))]
