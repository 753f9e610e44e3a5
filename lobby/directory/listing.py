"""Which tables the lobby lists, and in what order: those with a free seat first, newest first.

Among the matches to watch, those with the most people come first.
"""

from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from game.match.presets import options_of, preset_of
from game.storage.models import Match
from lobby.directory.limits import PAGE_SIZE
from lobby.tables.cards import Card, cards_of
from lobby.tables.finding import tables_with
from lobby.tables.models import Seat, Table


@dataclass(frozen=True)
class Selection:
    """A page of the list. The database answers it for HTTP, and cards in memory for sockets."""

    hands: int | None = None
    partners: bool | None = None
    free: bool = False
    page: int = 1
    to_watch: bool = False
    preset: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name != "preset"}

    @property
    def span(self) -> slice:
        return slice((self.page - 1) * PAGE_SIZE, self.page * PAGE_SIZE)

    def tables(self) -> QuerySet[Table]:
        wanted = {"hands": self.hands, "partners": self.partners}
        options = {name: value for name, value in wanted.items() if value is not None}
        tables = tables_with(options | (options_of(self.preset) if self.preset else {}), self.free)
        if not self.to_watch:
            return tables
        in_play = tables.filter(match__status=Match.Status.RUNNING, match__parked_at=None)
        people = Seat.objects.filter(table=OuterRef("pk"), player__is_bot=False)
        how_many = Subquery(people.values("table").annotate(count=Count("pk")).values("count"))
        return in_play.filter(Exists(people)).order_by(how_many.desc(), *tables.query.order_by)

    def admits(self, card: Card) -> bool:
        return (
            self.hands in (None, card["hands"])
            and self.partners in (None, card["partners"])
            and (self.preset is None or self.preset == preset_of(card))
            and (card["free"] > 0 or not self.free)
            and (not self.to_watch or _people_in_play(card) > 0)
        )

    def among(self, ordered: list[Card]) -> list[Card]:
        """What `tables` finds, from cards that are `in_order`."""
        admitted = [card for card in ordered if self.admits(card)]
        return sorted(admitted, key=_people_in_play, reverse=True) if self.to_watch else admitted

    def fetch(self) -> dict[str, Any]:
        tables = self.tables()
        return {"count": tables.count(), "results": list(cards_of(tables[self.span]).values())}


def in_order(cards: dict[int, Card]) -> list[Card]:
    return [cards[pk] for pk in sorted(cards, key=lambda pk: (not cards[pk]["free"], -pk))]


def _people_in_play(card: Card) -> int:
    if card["status"] != Match.Status.RUNNING or card["parked"]:
        return 0
    return sum(seat["state"] == "taken" and not seat["bot"] for seat in card["seats"])
