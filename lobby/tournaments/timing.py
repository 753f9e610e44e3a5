"""When a tournament stops waiting, how long a round may last, and when a weekly one comes again."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from lobby.tournaments import limits
from lobby.tournaments.models import Tournament

CALL = timedelta(seconds=limits.CALL_SECONDS)
GRACE = timedelta(seconds=limits.GRACE_SECONDS)
PARKED = timedelta(seconds=limits.PARKED_SECONDS)
UNSTARTED = timedelta(days=limits.UNSTARTED_DAYS)
_WEEK = timedelta(weeks=1)


def called_off_at(tournament: Tournament) -> datetime | None:
    """If it has not started by then."""
    if tournament.status != Tournament.Status.WAITING:
        return None
    if tournament.starts_at:
        return tournament.starts_at + GRACE
    return tournament.created_at + UNSTARTED


def round_seconds(tournament: Tournament) -> float:
    hands, turn = tournament.chosen["hands"], tournament.chosen["turn_seconds"]
    return float(hands * (limits.TURNS_A_HAND * turn + settings.PAUSE_SECONDS))


def next_week(first: datetime, after: datetime) -> datetime:
    """The next with the weekday and time that `first` has in the site's zone."""
    local = first.astimezone(timezone.get_default_timezone())
    # Adding to a local time keeps it on the wall clock, whatever summer time does.
    local += _WEEK * max(0, (after - first) // _WEEK)
    while local.timestamp() <= after.timestamp():
        local += _WEEK
    return local
