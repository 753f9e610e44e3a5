"""Keeps open sockets in step with each account."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from ratings.accounts.models import Player
from ratings.accounts.signals import announce_access_change


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not raw and set(update_fields or ()) & {"is_active", "password"}:
        announce_access_change(instance.pk)


@receiver(user_logged_out)
def logged_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user is not None:
        # Django ends the session only after this signal, too late for whoever checks it again.
        request.session.flush()
        announce_access_change(user.pk)
