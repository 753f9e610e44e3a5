"""The route that starts a warm-up."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.tables.api import LobbyView
from lobby.tables.changes import find_table
from lobby.warm_ups.warming import warm_up


class WarmUp(serializers.Serializer[None]):
    id = serializers.CharField(help_text="Of the warm-up, for its socket and its page.")


class WarmUpView(LobbyView):
    @extend_schema(
        operation_id="warm_up",
        request=None,
        responses={200: WarmUp, **errors(400, 401, 403, 404, 409, 429)},
        tags=["tables"],
    )
    def post(self, request: Request, code: str) -> Response:
        """While you wait at this table: starts a match against bots, or finds the one you have."""
        return Response({"id": warm_up(find_table(code), self.player).code})
