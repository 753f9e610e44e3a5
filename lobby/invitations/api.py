"""The HTTP API for invitations. They are answered by a table's `sit` and `decline`."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.friends.changes import find_other
from lobby.friends.relations import are_friends
from lobby.invitations.changes import invite, seat_in_match
from lobby.tables.api import LobbyView
from lobby.tables.changes import find_table
from lobby.tables.limits import SEATS
from lobby.tables.serializers import Place, Shape


class Invitee(Shape):
    username = serializers.CharField(allow_blank=True)
    seat = serializers.IntegerField(
        min_value=SEATS[0],
        max_value=SEATS[-1],
        default=None,
        allow_null=True,
        help_text="A seat to hold for them: a free one, or a bot's with `open_bots`.",
    )


class Invited(Place):
    username = serializers.CharField(help_text="Of the invited, as they spell it.")
    in_match = serializers.BooleanField(help_text="They are your friend, and are playing.")


class InviteView(LobbyView):
    @extend_schema(
        operation_id="invite",
        request=Invitee,
        responses={200: Invited, **errors(400, 401, 403, 404, 409, 429)},
        tags=["tables"],
    )
    def post(self, request: Request, code: str) -> Response:
        """Invites a player to the table at which you wait."""
        table, invitee = find_table(code), Invitee.read(request.data)
        other = find_other(self.player, invitee["username"])
        invite(table, self.player, other, invitee["seat"])
        in_match = are_friends(self.player.pk, other.pk) and seat_in_match(other).exists()
        return Response({**self.place().data, "username": other.username, "in_match": in_match})
