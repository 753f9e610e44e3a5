"""A club's evenings and seasons, in the site's time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

from config.lib.refusal import Refusal
from lobby.clubs.limits import EVENING_ENDS_AT

_YEARS = range(2000, 3000)


def evening_of(moment: datetime) -> date:
    local = moment.astimezone(timezone.get_default_timezone())
    return (local - timedelta(hours=EVENING_ENDS_AT)).date()


def span_of(evening: date) -> tuple[datetime, datetime]:
    start = datetime.combine(evening, time(EVENING_ENDS_AT), timezone.get_default_timezone())
    return start, start + timedelta(days=1)


def season_of(moment: datetime) -> date:
    """The first day of the month. An evening is never split between two seasons."""
    return evening_of(moment).replace(day=1)


def evening_named(text: str) -> date:
    return _read(text, "no_such_evening")


def season_named(text: str) -> date:
    """As `2027-01`, or by its first day, as the API gives it."""
    return _read(f"{text}-01" if text[7:] != "-01" else text, "no_such_season")


def _read(text: str, refusal: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refusal(refusal) from None
    if day.year not in _YEARS:
        raise Refusal(refusal)
    return day
