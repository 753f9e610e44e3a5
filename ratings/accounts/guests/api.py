"""`/api/guests/`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from ratings.accounts.authentication import SessionAuthentication
from ratings.accounts.guests.arriving import log_in_new_guest


class GuestName(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="By the rules for an account's name.")


class NewGuest(serializers.Serializer[Any]):
    username = serializers.CharField()
    is_guest = serializers.BooleanField()


class GuestsView(APIView):
    @extend_schema(
        operation_id="become_guest",
        request=GuestName,
        responses={201: NewGuest, **errors(400, 401, 403, 409, 429)},
        tags=["players"],
    )
    def post(self, request: Request) -> Response:
        """Logs in a new guest. It needs the CSRF header, and sets a new session and CSRF cookie."""
        if not request.user.is_authenticated:
            # DRF checks only those who are logged in, so another site could log its visitors in.
            SessionAuthentication().enforce_csrf(request)
        given = GuestName(data=request.data)
        given.is_valid(raise_exception=True)
        guest = log_in_new_guest(request._request, given.validated_data["name"])
        return Response(NewGuest(guest).data, 201)
