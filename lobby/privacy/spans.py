"""How long things are kept, from the constants by which they are deleted."""

import math
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext, ngettext

from lobby.chat.limits import CHAT_KEPT_DAYS, REPORTS_KEPT_DAYS
from lobby.friends.limits import QUIET_DAYS
from lobby.invitations.limits import KEPT_SECONDS
from lobby.monitoring.limits import RETURN_DAYS
from lobby.push.devices import COOKIE_SECONDS
from ratings.accounts.guests.leaving import IDLE_DAYS
from ratings.fair_play.tasks import CLOSED_CASE_KEPT, CONDUCT_KEPT

# The longest of the rate limits that count by address. A test holds it to the settings.
LONGEST_COUNT = timedelta(hours=1)


def spans() -> dict[str, str]:
    """In the active language."""
    kept = {
        "attempts": LONGEST_COUNT,
        "case": CLOSED_CASE_KEPT,
        "chat": timedelta(days=CHAT_KEPT_DAYS),
        "conduct": CONDUCT_KEPT,
        "csrf": timedelta(seconds=settings.CSRF_COOKIE_AGE),
        "device": timedelta(seconds=COOKIE_SECONDS),
        "guest": timedelta(days=IDLE_DAYS),
        "invitation": timedelta(seconds=KEPT_SECONDS),
        "language": timedelta(seconds=settings.LANGUAGE_COOKIE_AGE),
        "reports": timedelta(days=REPORTS_KEPT_DAYS),
        "request": timedelta(days=QUIET_DAYS),
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "visit": timedelta(days=RETURN_DAYS),
    }
    return {name: _in_words(span) for name, span in kept.items()} | {"practice": _of_practice()}


def _of_practice() -> str:
    """A sentence to follow another, if the host has set a limit."""
    if not settings.PRACTICE_DAYS:
        return ""
    words = gettext(
        "Practice matches against bots, though, are deleted %(span)s after their end, unless a"
        " report or a later match rests on them."
    )
    return " " + words % {"span": _in_words(timedelta(days=settings.PRACTICE_DAYS))}


def _in_words(span: timedelta) -> str:
    days, hours = (math.ceil(span / timedelta(hours=unit)) for unit in (24, 1))
    if hours < 24:
        return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
    return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}
