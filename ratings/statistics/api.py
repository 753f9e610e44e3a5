"""The HTTP API for players."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from ratings.accounts.models import Player
from ratings.ledger.standings import place_of, top_ten


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    rating = serializers.IntegerField()
    place = serializers.IntegerField(
        allow_null=True, help_text="Null until the player has finished a rated match."
    )
    matches_played = serializers.IntegerField(help_text="Rated matches played to the end.")
    matches_won = serializers.IntegerField()
    fled_games = serializers.IntegerField()
    is_bot = serializers.BooleanField()
    is_guest = serializers.BooleanField(help_text="A guest has only the starting `rating`.")
    is_staff = serializers.BooleanField()

    def to_representation(self, instance: tuple[int | None, Player]) -> dict[str, Any]:
        place, player = instance
        return super().to_representation(vars(player) | {"place": place})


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


class TopTenView(APIView):
    @extend_schema(operation_id="top10", responses=PlayerSerializer(many=True), tags=["players"])
    def get(self, request: Request) -> Response:
        """The ten best of those who have finished a rated match. Equal ratings share a place."""
        return Response(PlayerSerializer(top_ten(), many=True).data)
