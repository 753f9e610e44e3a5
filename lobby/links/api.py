"""The HTTP API for the private tables that you keep, and for following a link."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.links import keeping
from lobby.tables import seating
from lobby.tables.api import LobbyView, changes_a_seat
from lobby.tables.changes import find_table
from lobby.tables.serializers import Shape, TableCard


class LastingTable(Shape):
    table = TableCard()
    seconds_left = serializers.IntegerField(help_text="After that, it closes once it is empty.")


class LastingTables(Shape):
    results = LastingTable(many=True)


class LastingTablesView(LobbyView):
    def get_permissions(self) -> list[BasePermission]:
        return [IsAuthenticated()]

    @extend_schema(
        operation_id="list_lasting_tables",
        responses={200: LastingTables, **errors(401, 403)},
        tags=["tables"],
    )
    def get(self, request: Request) -> Response:
        """The private tables that you opened and that still wait, newest first."""
        return Response({"results": keeping.kept_by(self.player.pk)})


class CloseView(LobbyView):
    @changes_a_seat("close_table")
    def post(self, request: Request, code: str) -> Response:
        """Its maker only: closes a waiting private table for good, and sends everyone away."""
        keeping.close_own(find_table(code), self.player)
        return self.place()


class Move(Shape):
    leave_bots = serializers.BooleanField(
        default=False, help_text="Also end an unrated match in which you are the only person."
    )


class MoveHereView(LobbyView):
    @changes_a_seat("move_here", Move)
    def post(self, request: Request, code: str) -> Response:
        """Gives up your seat at another waiting table for one at this. Both happen, or neither."""
        seating.move(find_table(code), self.player, **Move.read(request.data))
        return self.place()
