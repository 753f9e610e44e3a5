"""`/api/players/{username}/report/`."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.api_errors import errors
from lobby.chat.limits import NOTE_LENGTH
from lobby.reports.reporting import KINDS, find_accused, report_player
from lobby.tables.api import LobbyView
from lobby.tables.serializers import Shape


class Complaint(Shape):
    kind = serializers.ChoiceField([kind for kind, _label in KINDS])
    note = serializers.CharField(max_length=NOTE_LENGTH, allow_blank=True, required=False)
    match = serializers.CharField(
        allow_blank=True, required=False, help_text="The id of a match that they played in."
    )


class Reported(Shape):
    username = serializers.CharField()
    kind = serializers.CharField()


class ReportView(LobbyView):
    @extend_schema(
        operation_id="report_player",
        request=Complaint,
        responses={201: Reported, **errors(400, 401, 403, 404, 409, 429)},
        tags=["players"],
    )
    def post(self, request: Request, username: str) -> Response:
        """Reports this player to the site's staff. They are not told."""
        accused, given = find_accused(self.player, username), Complaint.read(request.data)
        report_player(self.player, accused, **given)
        return Response({"username": accused.username, "kind": given["kind"]}, 201)
