"""The API's routes for matches."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from game.storage.access import check_access
from game.storage.models import Match
from game.storage.records import finished_hands


class ProofSerializer(serializers.Serializer[None]):
    commitment = serializers.CharField()
    secret = serializers.CharField()
    nonces = serializers.ListField(child=serializers.CharField(allow_blank=True))


class HandRecordSerializer(serializers.Serializer[None]):
    hand = serializers.IntegerField()
    rules = serializers.DictField(child=serializers.BooleanField())
    indicator = serializers.CharField()
    starter = serializers.IntegerField()
    racks = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    stock = serializers.ListField(child=serializers.CharField())
    actions = serializers.ListField(child=serializers.DictField())
    scores = serializers.ListField(child=serializers.IntegerField())
    proof = ProofSerializer()
    void = serializers.BooleanField(required=False, help_text="Only a void hand has it.")


class HandsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="match_hands",
        responses={200: HandRecordSerializer(many=True), **errors(403, 404, 409)},
    )
    def get(self, request: Request, id: str) -> Response:
        """The match's finished hands, in order, as hand records. Never the hand in play."""
        match = Match.objects.filter(code=id).first() if id.isalnum() else None
        if match is None:
            raise NotFound(_("There is no such match."))
        check_access(match, request.user.pk)
        return Response(finished_hands(match))
