"""Who may call the API's routes that play."""

from django.utils.translation import gettext_lazy as _
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView


class MayPlay(IsAuthenticated):
    """Logged in, and if by token then a bot account."""

    code = "not_a_bot"
    message = _("Only an account that is marked as a bot can play with a token.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        player = request.user
        return player.is_authenticated and (request.auth is None or player.is_bot)
