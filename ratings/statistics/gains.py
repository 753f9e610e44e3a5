"""The net points of a week or a month: keeping them, and who leads by them.

A gain is always summed anew from the ledger, never added to, so doing it twice changes nothing.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Case, F, IntegerField, OuterRef, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from ratings.accounts.models import Player
from ratings.ledger.models import RatingChange, Ruling
from ratings.statistics.models import Gain, Period
from ratings.statistics.periods import Span, span_of


class Gainer(NamedTuple):
    place: int
    player: Player
    gained: int


def played_in(span: Span) -> QuerySet[RatingChange]:
    """Results and flights. A correction counts in the period of the row that it corrects."""
    within = {"created_at__gte": span.start, "created_at__lt": span.end}
    return RatingChange.objects.filter(ruling=None, **within)


def _summed(span: Span) -> QuerySet[Any, Any]:
    """`RatingChange.worth`, in SQL."""
    latest = Ruling.objects.filter(match=OuterRef("match")).order_by("-pk").values("kind")[:1]
    withdrawn = When(points__gt=0, standing=Ruling.Kind.WITHDRAWAL, then=0)
    return (
        played_in(span)
        .filter(rating_after__isnull=False, player__is_active=True)
        .alias(standing=Coalesce(Subquery(latest), Value("")))
        .exclude(standing=Ruling.Kind.ANNULMENT)
        .values("player")
        .annotate(gained=Sum(Case(withdrawn, default=F("points"), output_field=IntegerField())))
    )


def regain(period: Period, player_ids: Collection[int]) -> None:
    """The caller has locked these players."""
    sums = _summed(Span(period.start, period.end)).filter(player__in=player_ids)
    gains = [Gain(period=period, player_id=row["player"], gained=row["gained"]) for row in sums]
    period.gains.filter(player__in=player_ids).delete()
    Gain.objects.bulk_create(gains)


def kept_periods() -> QuerySet[Period]:
    """Also those of a former time zone, so that they are right if the host goes back to it."""
    return Period.objects.filter(end__gt=timezone.now())


class Ranking:
    """Of the present week or month. Equal gains share a place."""

    def __init__(self, period: str) -> None:
        self.span = span_of(period, timezone.now())
        kept = Period.objects.filter(**self.span._asdict(), is_filled=True).first()
        # Just after an upgrade or a change of zone, the ledger itself answers, more slowly.
        self._rows = kept.gains.values("player", "gained") if kept else _summed(self.span)

    def top_ten(self) -> list[Gainer]:
        best = list(self._rows.order_by("-gained", "player")[:10])
        players = Player.objects.in_bulk([row["player"] for row in best])
        gains = [row["gained"] for row in best]
        return [
            Gainer(1 + gains.index(row["gained"]), players[row["player"]], row["gained"])
            for row in best
        ]

    def place_of(self, player: Player) -> Gainer | None:
        own = self._rows.filter(player=player).order_by("player").first()
        if own is None:
            return None
        above = self._rows.filter(gained__gt=own["gained"]).count()
        return Gainer(1 + above, player, own["gained"])
