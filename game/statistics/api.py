"""The API's routes for a match's summary, and for those of a player's matches."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from config.lib.api_errors import errors
from config.lib.refusal import Refusal
from game.statistics.serializers import MatchPage, MatchPageQuery, MatchSummary
from game.statistics.summaries import summaries_of
from game.storage.access import check_access
from game.storage.models import Match
from game.study.matches import PAGE_SIZE, seats_shown
from ratings.statistics.api import player_named


class MatchView(APIView):
    @extend_schema(operation_id="get_match", responses={200: MatchSummary, **errors(403, 404)})
    def get(self, request: Request, id: str) -> Response:
        """One match in any stage, also a private one. Nothing of the hand in play."""
        match = Match.objects.filter(code=id).first() if id.isalnum() else None
        if match is None:
            raise Refusal("no_such_match")
        check_access(match, request.user.pk)
        return Response(MatchSummary(summaries_of([match])[0]).data)


class PlayerMatchesView(APIView):
    @extend_schema(
        operation_id="list_player_matches",
        parameters=[MatchPageQuery],
        responses={200: MatchPage, **errors(400, 404)},
        tags=["players"],
    )
    def get(self, request: Request, username: str) -> Response:
        """Their matches, the newest first. A private one is listed only for its own players."""
        query = MatchPageQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        page = query.validated_data["page"]
        seats = seats_shown(player_named(username), request.user.pk)
        count, end = seats.count(), page * PAGE_SIZE

        def link(step: int, exists: bool) -> str | None:
            url = request.build_absolute_uri()
            return replace_query_param(url, "page", page + step) if exists else None

        results = summaries_of([seat.match for seat in seats[end - PAGE_SIZE : end]])
        links = {"next": link(1, count > end), "previous": link(-1, page > 1)}
        return Response(MatchPage({"count": count, **links, "results": results}).data)
