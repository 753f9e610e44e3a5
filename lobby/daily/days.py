"""The days of the site's time zone, and the one deal of each."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from config.lib import site_time
from config.lib.refusal import Refusal
from game import services
from lobby.daily.limits import LATE_MINUTES
from lobby.daily.models import DailyDeal

DAY = timedelta(days=1)


def now() -> datetime:
    return datetime.fromtimestamp(site_time.now(), timezone.get_default_timezone())


def today() -> date:
    return now().date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), timezone.get_default_timezone())


def is_late(day: date) -> bool:
    return end_of(day) - now() < timedelta(minutes=LATE_MINUTES)


def deal_of(day: date | None = None) -> DailyDeal:
    """Today's is drawn when it is first asked for. A day on which nobody asked has none."""
    current = today()
    day = day or current
    stored = DailyDeal.objects.select_related("deals").filter(date=day, date__lte=current)
    if deal := stored.first():
        return deal
    if day != current:
        raise Refusal("no_such_day")
    with suppress(IntegrityError), transaction.atomic():  # Another server may be first.
        DailyDeal.objects.create(date=day, deals=services.share_deals(1))
    return stored.get()
