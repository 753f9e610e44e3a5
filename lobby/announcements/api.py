"""`/api/announcement/`, which a page without a socket asks now and then."""

from typing import Any

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from lobby.announcements.board import board


class NoticeToAll(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Each new notice has another.")
    message = serializers.CharField()
    lang = serializers.CharField(help_text="The message's language: `tr` or `en`.")


class Announced(serializers.Serializer[Any]):
    announcement = NoticeToAll(allow_null=True)


class AnnouncementView(APIView):
    @extend_schema(
        operation_id="read_announcement",
        responses={200: Announced, **errors(401, 403, 429)},
        tags=["site"],
    )
    def get(self, request: Request) -> Response:
        """The host's notice to all, or null."""
        return Response({"announcement": board.worded(get_language())})
