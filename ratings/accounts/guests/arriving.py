"""Becoming a guest."""

import hashlib
import unicodedata

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from config.lib.refusal import Refusal
from ratings.accounts.models import NAME_TAKEN, Player
from ratings.accounts.names import name_key, validate_name
from ratings.admission import door

_REPEAT_SECONDS = 60


def log_in_new_guest(request: HttpRequest, name: str, secret: str = "") -> Player:
    """A browser drops the first answer to a double tap, and with it the cookie.

    So whoever sends the same name again with the same `secret` gets the same guest.
    """
    if request.user.is_authenticated:
        raise Refusal("already_logged_in", name=request.user.get_username())
    if refusal := door.shut():
        raise refusal
    if not settings.TAKES_GUESTS:
        raise Refusal("guests_off")
    if not ratelimit.consume(request, action="signup"):
        raise Refusal("too_many_guests")
    try:
        guest = _make_guest(unicodedata.normalize("NFKC", name.strip()), secret)
    except ValidationError as error:
        raise Refusal(str(error.code), why=error.messages[0]) from None
    except IntegrityError:
        raise Refusal("name_taken", why=NAME_TAKEN) from None
    login(request, guest)
    return guest


@transaction.atomic
def _make_guest(name: str, secret: str) -> Player:
    validate_name(name)
    receipt = "guest." + hashlib.sha256(f"{secret}:{name_key(name)}".encode()).hexdigest()
    try:
        Player.objects.claim_name(name)
    except ValidationError:
        made = Player.objects.filter(pk=cache.get(receipt), is_guest=True, is_active=True).first()
        if made is None:
            raise
        return made
    guest = Player.objects.create_user(name, is_guest=True)
    if secret:
        cache.set(receipt, guest.pk, _REPEAT_SECONDS)
    return guest
