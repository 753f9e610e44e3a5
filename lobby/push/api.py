"""The HTTP API for alerts. Each route answers with this browser's state."""

from typing import Any, cast

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.api_errors import errors
from config.lib.refusal import Refusal
from lobby.push import devices
from lobby.push.keys import site_key
from lobby.push.serializers import PushState, PushSubscription


class DeviceView(APIView):
    permission_classes = [IsAuthenticated]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.auth is not None:  # No log-out would ever end a token's subscription.
            raise Refusal("browser_needed")


class StateView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="get_push", responses={200: PushState, **errors(401, 403)}, tags=["alerts"]
    )
    def get(self, request: Request) -> Response:
        """The key to subscribe with, and whether this browser takes your alerts."""
        return Response(devices.state_of(request))


class SubscribeView(DeviceView):
    @extend_schema(
        operation_id="subscribe_to_push",
        request=PushSubscription,
        responses={200: PushState, **errors(400, 401, 403, 409)},
        tags=["alerts"],
    )
    def post(self, request: Request) -> Response:
        """Sends your alerts to this browser too, in the language of this request."""
        given = PushSubscription.read(request.data)
        device = devices.subscribe(
            cast(int, request.user.pk),
            given["endpoint"],
            **given["keys"],
            language=request.LANGUAGE_CODE,
            replacing=devices.device_of(request),
        )
        response = Response({"key": site_key().public, "subscribed": True})
        response.set_cookie(
            devices.COOKIE,
            device,
            max_age=devices.COOKIE_SECONDS,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


class UnsubscribeView(DeviceView):
    @extend_schema(
        operation_id="unsubscribe_from_push",
        request=None,
        responses={200: PushState, **errors(401, 403)},
        tags=["alerts"],
    )
    def post(self, request: Request) -> Response:
        """Ends the alerts to this browser."""
        devices.forget(devices.subscriptions_at(devices.device_of(request)))
        response = Response(devices.state_of(request))
        response.delete_cookie(devices.COOKIE, samesite="Lax")
        return response
