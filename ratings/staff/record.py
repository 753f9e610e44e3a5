"""Putting a staff action on record."""

from datetime import datetime

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext

from ratings.staff.models import StaffAction

WORDS: dict[str, str] = {}


def declare(actions: dict[str, str]) -> None:
    """Gives each action's code its words, which are marked with `gettext_noop`."""
    if twice := WORDS.keys() & actions:
        raise ImproperlyConfigured(f"the staff action {min(twice)} is declared twice")
    WORDS.update(actions)


def words_for(action: str) -> str:
    """In the active language. One that only another release knows goes by its code."""
    return gettext(WORDS[action]) if action in WORDS else action


def record(
    by: AbstractBaseUser | None,
    action: str,
    reason: str,
    *,
    player: AbstractBaseUser | None = None,
    match: str = "",
    until: datetime | None = None,
    detail: str = "",
) -> StaffAction:
    """In the caller's transaction. `by` is None for the site itself, and `match` is a code."""
    return StaffAction.objects.create(
        by_id=by.pk if by else None,
        action=action,
        reason=reason,
        player_id=player.pk if player else None,
        match=match,
        until=until,
        detail=detail,
    )
