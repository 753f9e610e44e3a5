"""The route that starts a waiting table with bots."""

from rest_framework.request import Request
from rest_framework.response import Response

from lobby.starting.with_bots import start_with_bots
from lobby.tables.api import LobbyView, changes_a_seat
from lobby.tables.changes import find_table
from lobby.tables.serializers import PracticeChoice


class StartWithBotsView(LobbyView):
    @changes_a_seat("start_with_bots", PracticeChoice)
    def post(self, request: Request, code: str) -> Response:
        """Owner only: starts an unrated match with `open_bots`, and bots in the empty seats."""
        start_with_bots(find_table(code), self.player, PracticeChoice.read(request.data)["level"])
        return self.place()
