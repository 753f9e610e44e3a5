"""`/api/tables/`: the list, and opening a table in it. `/api/online/`: who is here."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from config.lib.api_errors import errors
from game.match.options import MatchOptions
from lobby.directory.census import recent_counts
from lobby.directory.listing import Selection
from lobby.directory.serializers import ListQuery, Online, TablePage
from lobby.tables import seating
from lobby.tables import serializers as shapes
from lobby.tables.api import LobbyView, changes_a_seat
from lobby.tables.models import Table
from lobby.tables.signals import club_sought


class TablesView(LobbyView):
    @extend_schema(
        operation_id="list_tables",
        parameters=[ListQuery],
        responses={200: TablePage, **errors(400, 401, 403)},
        tags=["tables"],
    )
    def get(self, request: Request) -> Response:
        """The public tables: those with a free seat first, then the newest."""
        selection = Selection(**ListQuery.read(request.query_params))
        found = selection.fetch()

        def link(step: int, exists: bool) -> str | None:
            url = request.build_absolute_uri()
            return replace_query_param(url, "page", selection.page + step) if exists else None

        has_next = found["count"] > selection.span.stop
        return Response(
            {"next": link(1, has_next), "previous": link(-1, selection.page > 1)} | found
        )

    @changes_a_seat("open_table", shapes.NewTable, 201)
    def post(self, request: Request) -> Response:
        """Opens a table, with you as its owner at seat 0."""
        chosen = shapes.NewTable.read(request.data)
        min_rating, club = chosen.pop("min_rating"), chosen.pop("club")
        answers: list[tuple[Any, Any]] = (
            club_sought.send(Table, code=club, player=self.player) if club else []
        )
        club_id = next((pk for _receiver, pk in answers), None)
        seating.open_table(self.player, MatchOptions.of(chosen), 0, min_rating, club_id)
        return self.place(201)


class OnlineView(LobbyView):
    @extend_schema(
        operation_id="count_online", responses={200: Online, **errors(401, 403)}, tags=["tables"]
    )
    def get(self, request: Request) -> Response:
        """How many people are online, playing and waiting, as of the last second."""
        return Response(recent_counts.get())
