"""Calendar weeks and months in the site's time zone, whichever zone a reader is in."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone

PERIODS = ("week", "month")


class Span(NamedTuple):
    start: datetime
    end: datetime  # the first moment of the next


def span_of(period: str, moment: datetime) -> Span:
    zone = timezone.get_default_timezone()
    day = moment.astimezone(zone).date()
    if period == "week":
        first = day - timedelta(days=day.weekday())
        following = first + timedelta(days=7)
    else:
        first = day.replace(day=1)
        following = (first + timedelta(days=31)).replace(day=1)
    return Span(*(datetime.combine(d, time.min, zone).astimezone(UTC) for d in (first, following)))
