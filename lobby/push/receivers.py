"""Makes alerts of what happens, and keeps devices in step with log-ins and accounts."""

from collections.abc import Iterable
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from config.lib.tasks import dispatch
from lobby.notices.reading import Facts
from lobby.notices.signals import alerted
from lobby.push import limits
from lobby.push.alerts import KINDS, new_alert
from lobby.push.devices import device_of, forget, subscriptions_at
from lobby.push.keys import site_key
from lobby.push.looking import ask_pages
from lobby.push.models import PushKey, Subscription
from lobby.push.tasks import send_alert
from lobby.tables.models import Table
from lobby.tables.signals import rematch_offered, table_started
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, suspension_changed


@receiver(alerted)
def push_alert(player_ids: Iterable[int], kind: str, facts: Facts, **_: Any) -> None:
    if not settings.SENDS_PUSH or kind not in KINDS:
        return
    subscriptions = Subscription.objects.filter(player__in=player_ids)
    if addressees := [list(row) for row in subscriptions.values_list("pk", "player")]:
        alert = new_alert(kind, facts)
        ask_pages(alert, list({player for _pk, player in addressees}))
        dispatch(send_alert, alert, addressees, after=limits.LOOKING_SECONDS)


@receiver(table_started)
def alert_of_start(table: Table, player_ids: list[int], **_: Any) -> None:
    alerted.send(Table, player_ids=player_ids, kind="started", facts={"table": table.match.code})


@receiver(rematch_offered)
def alert_of_rematch(table: Table, player_ids: list[int], by: str, **_: Any) -> None:
    facts = {"table": table.match.code, "by": by}
    alerted.send(Table, player_ids=player_ids, kind="rematch", facts=facts)


@receiver(post_migrate)
def make_site_key(sender: Any, **_: Any) -> None:
    # A database may have been migrated to an earlier version.
    if sender.label == "lobby" and PushKey._meta.db_table in connection.introspection.table_names():
        site_key()


@receiver(user_logged_out)
def forget_this_device(request: HttpRequest, **_: Any) -> None:
    forget(subscriptions_at(device_of(request)))


@receiver(user_logged_in)
def forget_last_player(request: HttpRequest, user: Player, **_: Any) -> None:
    """Their log-in may have run out, or been replaced, with no log-out."""
    forget(subscriptions_at(device_of(request)).exclude(player=user))


@receiver([password_changed, password_reset])
def forget_other_devices(request: HttpRequest, user: Player, **_: Any) -> None:
    """A new password logs them out."""
    forget(Subscription.objects.filter(player=user).exclude(device=device_of(request)))


@receiver(suspension_changed)
def forget_suspended(player: Player, **_: Any) -> None:
    if not player.is_active:
        forget(Subscription.objects.filter(player=player))


@receiver(deleting)
def forget_deleted(player: Player, **_: Any) -> None:
    forget(Subscription.objects.filter(player=player))


@receiver(exporting)
def export_devices(player: Player, **_: Any) -> dict[str, Any]:
    """Without their keys: with those, whoever saw the file could read or forge an alert."""
    own = Subscription.objects.filter(player=player).order_by("pk")
    return {"push_subscriptions": list(own.values("endpoint", "language", "created_at"))}
