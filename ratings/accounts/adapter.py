"""Where django-allauth is told about Turkish names, proxies and the site's address."""

import unicodedata
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.core.ratelimit import respond_429
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.lib.address import client_address
from ratings.accounts import repeats
from ratings.accounts.models import NAME_TAKEN, Player
from ratings.accounts.names import name_key, validate_name
from ratings.accounts.renaming import explain_lost_name
from ratings.accounts.suspended import terms_of
from ratings.accounts.suspension import end_due
from ratings.admission import door

WRONG_PASSWORD = _("That is not your password.")


def _claim_name(name: str) -> None:
    try:
        Player.objects.claim_name(name)
    except ValidationError as error:
        raise ValidationError({"username": error}) from None


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": WRONG_PASSWORD,
        "username_password_mismatch": _("The name or the password is wrong."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGN_UP != "closed"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = unicodedata.normalize("NFKC", username)
        validate_name(username)
        # A guest who signs up may keep their name.
        caller = getattr(context.request, "user", None)
        Player.objects.claim_name(username, getattr(caller, "pk", None) or 0)
        return username

    def save_user(self, request: HttpRequest, user: Player, form: Form) -> Player:
        # The password is hashed first, since on SQLite a transaction holds up every move.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                _claim_name(user.username)
                user.save()
                door.admit(form.cleaned_data.get("invitation", ""))
                repeats.note_sign_up(user.username)
        except IntegrityError as error:
            raise ValidationError({"username": NAME_TAKEN}) from error
        return user

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as error:
            raise ImmediateHttpResponse(respond_429(request)) from error
        end_due(player__in=Player.objects.named(credentials["username"]))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for all spellings of a name, at any Host. A new password starts a new one."""
        name = credentials["username"]
        player = Player.objects.named(name).first()
        return f"{name_key(name)}:{player.get_session_auth_hash() if player else ''}"

    def _delete_login_attempts_cached_email(self, request: HttpRequest, **credentials: Any) -> None:
        """Else a guesser could clear their address's count by resetting their own password."""

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """Only the right password learns of a suspension or a new name."""
        name, password = credentials["username"], credentials["password"]
        player = Player.objects.named(name).first()
        if player is None:
            if why := explain_lost_name(name, password):
                raise ValidationError(why, "renamed")
        elif (terms := terms_of(pk=player.pk)) and player.check_password(password):
            raise ValidationError(terms.message, "account_inactive")

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Never by the Host header when the site has an address, since anyone can write that."""
        url = str(super().get_reset_password_from_key_url(key))
        return settings.SITE_URL + urlsplit(url).path if settings.SITE_URL else url

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
