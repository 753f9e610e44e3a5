"""Counting sign-ups, visits and returns as they happen, so that no figure needs a history."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from config.lib.locks import lock_until_commit
from lobby.monitoring.limits import DAYS_KEPT, RETURN_DAYS
from lobby.monitoring.models import LastVisit, SiteDay
from ratings.accounts.models import Player

_PLAYERS_A_QUERY = 500

_Steps = Counter[tuple[date, str]]  # what to add to which of a day's totals


def today() -> date:
    """The site's, whichever zone is active for a reader."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def count_newcomer(player_id: int, is_guest: bool) -> None:
    _count([player_id], today(), joined_as="guests" if is_guest else "accounts")


def count_guest_sign_up() -> None:
    _add(Counter([(today(), "guests_signed_up")]))


def count_visits(player_ids: Collection[int]) -> None:
    """Only reads, unless it is someone's first visit of the day."""
    day, ids = today(), list(player_ids)
    for first in range(0, len(ids), _PLAYERS_A_QUERY):
        if unseen := _unseen(ids[first : first + _PLAYERS_A_QUERY], day):
            _count(unseen, day)


def prune() -> None:
    day = today()
    SiteDay.objects.filter(day__lte=day - timedelta(DAYS_KEPT)).delete()
    LastVisit.objects.filter(day__lt=day - timedelta(RETURN_DAYS)).delete()
    # A visit can be stored in the very moment in which its account is deleted.
    LastVisit.objects.filter(player__is_deleted=True).delete()


def _unseen(player_ids: list[int], day: date) -> list[int]:
    people = Player.objects.filter(pk__in=player_ids, is_bot=False, is_deleted=False)
    seen = LastVisit.objects.filter(player=OuterRef("pk"), day__gte=day)
    return list(people.exclude(Exists(seen)).values_list("pk", flat=True))


@transaction.atomic
def _count(player_ids: list[int], day: date, joined_as: str = "") -> None:
    lock_until_commit("site days")  # Two servers can see the same player come.
    unseen = _unseen(player_ids, day)
    steps = Counter({(day, "active"): len(unseen)})
    if joined_as:
        steps[day, joined_as] = 1
    for first in LastVisit.objects.filter(player__in=unseen, is_first=True):
        away = (day - first.day).days
        steps[first.day, "back_next_day"] += away == 1
        steps[first.day, "back_in_week"] += away <= RETURN_DAYS
    LastVisit.objects.bulk_create(
        (
            LastVisit(player_id=pk, day=day, is_first=bool(joined_as))
            for pk in (player_ids if joined_as else unseen)
        ),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["day", "is_first"],
    )
    _add(+steps)


def _add(steps: _Steps) -> None:
    for (day, total), step in steps.items():
        row = SiteDay.objects.filter(day=day)
        if not row.update(**{total: F(total) + step}):
            SiteDay.objects.bulk_create([SiteDay(day=day)], ignore_conflicts=True)
            row.update(**{total: F(total) + step})
