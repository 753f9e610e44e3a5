"""The rows that wait in the database for a task."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from game.study.models import Review
from ratings.ledger.models import RatingChange


class Outbox(NamedTuple):
    words: str
    pending: Callable[[], QuerySet[Any]]
    since: str  # the field that says since when a row waits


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
}
