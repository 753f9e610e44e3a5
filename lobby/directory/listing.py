"""Which tables the lobby lists, and in what order: those with a free seat first, newest first."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from lobby.directory.limits import PAGE_SIZE
from lobby.tables.cards import Card, cards_of
from lobby.tables.finding import tables_with
from lobby.tables.models import Table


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
        wanted = {"hands": self.hands, "partners": self.partners}
        options = {name: value for name, value in wanted.items() if value is not None}
        return tables_with(options, self.free)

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
