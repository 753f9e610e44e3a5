"""The HTTP API for invitations. They are answered by a table's `sit` and `decline`."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lobby.friends.changes import find_other
from lobby.invitations.changes import invite
from lobby.tables.api import LobbyView, changes_a_seat
from lobby.tables.changes import find_table
from lobby.tables.limits import SEATS
from lobby.tables.serializers import Shape


class Invitee(Shape):
    username = serializers.CharField()
    seat = serializers.IntegerField(
        min_value=SEATS[0],
        max_value=SEATS[-1],
        default=None,
        allow_null=True,
        help_text="A seat to hold for them: a free one, or a bot's with `open_bots`.",
    )


class InviteView(LobbyView):
    @changes_a_seat("invite", Invitee)
    def post(self, request: Request, code: str) -> Response:
        """Invites a player to the table at which you wait."""
        table, invitee = find_table(code), Invitee.read(request.data)
        invite(table, self.player, find_other(self.player, invitee["username"]), invitee["seat"])
        return self.place()
