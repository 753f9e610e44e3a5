"""How the API knows who calls it: a personal token, or the session with a CSRF header."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from ratings.accounts.models import Player
from ratings.accounts.suspended import terms_for_token
from ratings.accounts.tokens import player_for_token


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        scheme, _space, raw = request.headers.get("Authorization", "").partition(" ")
        # Another scheme may be meant for a proxy in front of the site.
        if scheme.lower() != "bearer":
            return None
        player = player_for_token(raw.strip())
        if player is None:
            terms = terms_for_token(raw.strip())
            why = terms.message if terms else _("This token is unknown or was revoked.")
            raise AuthenticationFailed(why, "bad_token")
        return player, "token"

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            message = _("The CSRF check failed. Reload the page, or send the X-CSRFToken header.")
            raise PermissionDenied(message, "csrf_failed") from error


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.SessionAuthentication"
