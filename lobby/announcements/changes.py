"""Putting the notice up and taking it down. Servers see either at their next look."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from config.lib.locks import lock_until_commit
from lobby.announcements.models import Announcement
from ratings.accounts.models import Player
from ratings.staff.record import declare, record

declare(
    {
        "announce": gettext_noop("Put up a notice to all"),
        "unannounce": gettext_noop("Took the notice to all down"),
    }
)


@transaction.atomic
def put_up(
    by: Player | None, reason: str, turkish: str, english: str = "", minutes: int | None = None
) -> Announcement:
    """In place of any other. Its new id shows it also to those who dismissed the last."""
    lock_until_commit(":announcement")
    Announcement.objects.all().delete()
    ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    detail = " / ".join(filter(None, (turkish, english)))
    record(by, "announce", reason, until=ends_at, detail=detail)
    return Announcement.objects.create(turkish=turkish, english=english, ends_at=ends_at)


@transaction.atomic
def take_down(by: Player | None, reason: str, only: int | None = None) -> None:
    """With `only`, a notice that has taken that one's place stays."""
    lock_until_commit(":announcement")
    standing = Announcement.objects.first()
    if standing and only in (None, standing.pk):
        record(by, "unannounce", reason, detail=standing.turkish)
        standing.delete()
