"""The HTTP API for players."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from ratings.accounts.models import Player
from ratings.ledger.standings import place_of, top_ten
from ratings.statistics.figures import figures_of
from ratings.statistics.gains import Ranking
from ratings.statistics.serializers import PlayerSerializer, Stats, TopTenQuery


def player_named(username: str) -> Player:
    player = Player.objects.named(username).first()
    if player is None:
        raise NotFound(_("No player has this name."), "no_such_player")
    return player


class PlayerView(APIView):
    @extend_schema(
        operation_id="get_player",
        responses={200: PlayerSerializer, **errors(404)},
        tags=["players"],
    )
    def get(self, request: Request, username: str) -> Response:
        """One player. The name may be written in any case."""
        player = player_named(username)
        return Response(PlayerSerializer((place_of(player), player)).data)


class StatsView(APIView):
    @extend_schema(
        operation_id="get_player_stats", responses={200: Stats, **errors(404)}, tags=["players"]
    )
    def get(self, request: Request, username: str) -> Response:
        """How a player plays, over the rated matches that have ended."""
        return Response(Stats(figures_of(player_named(username), request.user.pk)).data)


class TopTenView(APIView):
    @extend_schema(
        operation_id="top10",
        parameters=[TopTenQuery],
        responses={200: PlayerSerializer(many=True), **errors(400)},
        tags=["players"],
    )
    def get(self, request: Request) -> Response:
        """The ten best by rating, or by the points gained in a period. Equals share a place."""
        query = TopTenQuery(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        period = query.validated_data.get("period")
        best = Ranking(period).top_ten() if period else top_ten()
        return Response(PlayerSerializer(best, many=True).data)
