"""A match is dated by its start on every page. A rating's change knows only its own moment."""

from collections.abc import Sequence
from datetime import datetime

from django import template

from game.storage.models import Match
from ratings.ledger.models import RatingChange

register = template.Library()


@register.filter
def with_starts(changes: Sequence[RatingChange]) -> list[tuple[RatingChange, datetime]]:
    matches = Match.objects.filter(code__in=[change.match for change in changes])
    starts = dict(matches.values_list("code", "started_at"))
    return [(change, starts.get(change.match) or change.created_at) for change in changes]
