"""How the API knows who calls it: a personal token, or the session with a CSRF header."""

from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from ratings.models import Player
from ratings.tokens import player_for_token


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        scheme, _space, raw = request.headers.get("Authorization", "").partition(" ")
        # Another scheme may be meant for a proxy in front of the site.
        if scheme.lower() != "bearer":
            return None
        player = player_for_token(raw.strip())
        if player is None:
            raise AuthenticationFailed(_("This token is unknown or was revoked."), "bad_token")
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
