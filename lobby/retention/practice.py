"""Which matches are practice and nothing more, and deleting one."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.lib.locks import retry_deadlocks
from config.lib.realtime import bus
from game.live import topics
from game.match.entries import Start
from game.storage import log
from game.storage.models import Match
from game.storage.unreadable import Unreadable
from lobby.chat.models import Report
from lobby.tables.limits import SEATS
from lobby.tables.models import Table
from ratings.staff.models import StaffAction


def old_unrated() -> QuerySet[Match]:
    """Those that may be practice, and whose time is up."""
    if not settings.PRACTICE_DAYS:
        return Match.objects.none()
    ended_by = timezone.now() - timedelta(days=settings.PRACTICE_DAYS)
    return Match.objects.filter(ended_at__lt=ended_by, rated=False, occasion="", parked_at=None)


def delete_if_practice(match: Match) -> None:
    if match.deals_id is None and _is_against_bots(match):
        _delete_unless_needed(match.pk)


def _is_against_bots(match: Match) -> bool:
    """The start says who was a bot then: an account may have become one since."""
    people = match.participants.filter(player__is_bot=False)
    if people.values("seat").distinct().count() == len(SEATS):
        return False
    try:
        entries = log.read_finished(match.pk, with_moves=False)
    except Unreadable:
        return False
    seats = (seat for entry in entries if isinstance(entry, Start) for seat in entry.seats)
    return any("level" in seat or seat.get("is_bot") for seat in seats)


@retry_deadlocks
@transaction.atomic
def _delete_unless_needed(match_id: int) -> None:
    # A stronger lock than `lock_match`: a late entry would be left without its match.
    for match in old_unrated().filter(pk=match_id).select_for_update():
        # Whatever arranged a table may look at it again, and its link leads to its rematch.
        is_loose = Table.objects.filter(pk=match_id, source="", rematch=None).exists()
        records = (model.objects.filter(match=match.code) for model in (Report, StaffAction))
        if is_loose and not any(record.exists() for record in records):
            bus.announce(topics.match(match_id), {"discarded": True})
            match.delete()
