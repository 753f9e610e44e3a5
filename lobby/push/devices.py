"""Which browsers take a player's alerts."""

import hashlib
import re

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from config.lib.refusal import Refusal
from lobby.push.keys import site_key
from lobby.push.limits import DEVICES_A_PLAYER
from lobby.push.models import Subscription
from lobby.push.services import service_of
from ratings.accounts.suspension import hold_active

COOKIE = "push_device"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


def device_of(request: HttpRequest) -> str:
    device = request.COOKIES.get(COOKIE, "")
    return device if re.fullmatch("[0-9a-f]{64}", device) else ""


def subscriptions_at(device: str) -> QuerySet[Subscription]:
    """One at most. A browser that never subscribed costs no query."""
    return Subscription.objects.filter(device=device) if device else Subscription.objects.none()


def state_of(request: HttpRequest) -> dict[str, object]:
    if not settings.SENDS_PUSH:
        return {"key": None, "subscribed": False}
    own = subscriptions_at(device_of(request)).filter(player=request.user.pk)
    return {"key": site_key().public, "subscribed": own.exists()}


def subscribe(
    player_id: int, endpoint: str, p256dh: str, auth: str, language: str, replacing: str = ""
) -> str:
    """Returns the device, which no other player has from now on. `replacing` is what it was."""
    if not settings.SENDS_PUSH:
        raise Refusal("push_off")
    if not service_of(endpoint, settings.PUSH_ORIGINS):
        raise Refusal("unknown_push_service")
    device = hashlib.sha256(endpoint.encode()).hexdigest()
    fields = {"player_id": player_id, "p256dh": p256dh, "auth": auth, "language": language}
    if replacing in ("", device) and subscriptions_at(device).filter(**fields).exists():
        return device
    with transaction.atomic():
        hold_active(player_id)
        subscriptions_at(replacing).exclude(device=device).delete()
        Subscription.objects.update_or_create(fields | {"endpoint": endpoint}, device=device)
        others = Subscription.objects.filter(player=player_id).exclude(device=device)
        oldest = others.order_by("-pk").values_list("pk", flat=True)[DEVICES_A_PLAYER - 1 :]
        others.filter(pk__in=list(oldest)).delete()
    return device


def forget(subscriptions: QuerySet[Subscription]) -> None:
    # Looking first spares SQLite's one writer.
    if subscriptions.exists():
        subscriptions.delete()
