"""The rows that wait in the database for a task."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_noop

from game.fair_play.models import Examination
from game.statistics.counting import uncounted
from game.statistics.models import Recount
from game.storage.models import Match
from game.study.models import Review
from lobby.tournaments.due import rounds_played_out
from ratings.ledger.models import RatingChange, Ruling


class Outbox(NamedTuple):
    words: str
    pending: Callable[[], QuerySet[Any]]
    since: str  # the field that says since when a row waits


def _recounts() -> QuerySet[Any]:
    rulings = Ruling.objects.filter(match=OuterRef("match")).order_by("-pk")
    return Recount.objects.annotate(ruled_at=Subquery(rulings.values("created_at")[:1]))


def _rounds() -> QuerySet[Any]:
    ends = Match.objects.filter(board__round=OuterRef("pk")).order_by("-ended_at")
    return rounds_played_out().annotate(played_at=Subquery(ends.values("ended_at")[:1]))


OUTBOXES = {
    "ledger": Outbox(
        gettext_noop("Rating changes"),
        lambda: RatingChange.objects.filter(rating_after=None),
        "created_at",
    ),
    "reviews": Outbox(
        gettext_noop("Reviews of hands"),
        lambda: Review.objects.filter(status=Review.Status.PENDING),
        "asked_at",
    ),
    "examinations": Outbox(
        gettext_noop("Fair-play checks"), Examination.objects.all, "match__ended_at"
    ),
    "statistics": Outbox(gettext_noop("Matches to be counted"), uncounted, "ended_at"),
    "recounts": Outbox(gettext_noop("Matches to be counted again"), _recounts, "ruled_at"),
    "rounds": Outbox(gettext_noop("Tournament rounds to be scored"), _rounds, "played_at"),
}
