"""Keeps open sockets in step with each account."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from config.lib.realtime import bus
from config.lib.realtime.topics import ACCESS
from ratings.accounts.guests.leaving import end_guest
from ratings.accounts.models import Player
from ratings.accounts.signals import access_changed, announce_access_change
from ratings.accounts.suspension import follow_save


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    saved = () if raw else update_fields or ()
    # Django's own tools, and programs, suspend a player by saving them.
    if "is_active" in saved:
        follow_save(instance)
    elif "password" in saved:
        announce_access_change(instance.pk)


@receiver(user_logged_out)
def logged_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user is not None:
        # Django ends the session only after this signal, too late for whoever checks it again.
        request.session.flush()
        announce_access_change(user.pk)
        if user.is_guest:
            end_guest(user.pk)


@receiver(access_changed)
def have_sockets_checked(player_id: int, **_: Any) -> None:
    bus.announce(ACCESS, {"player": player_id})
