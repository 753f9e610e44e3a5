"""The API's errors, as the OpenAPI schema shows them."""

from typing import Any

from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

_MEANINGS = {
    400: "The request is not valid.",
    401: "Nobody is logged in, or the token is unknown.",
    403: "This player may not do that, or the CSRF check failed.",
    404: "There is no such thing.",
    409: "It cannot be done as things stand.",
    413: "The body is too large.",
    415: "The body is neither JSON nor a form.",
    429: "Too many requests.",
    503: "The database cannot be reached.",
}


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="The cause, for programs.")
    message = serializers.CharField(help_text="The cause, in the player's language.")
    field = serializers.CharField(required=False, help_text="The field at fault, if one is.")
    seconds_left = serializers.IntegerField(required=False, help_text="Of a wait after flights.")


def errors(*statuses: int) -> dict[int, OpenApiResponse]:
    """For `extend_schema(responses={200: ..., **errors(400, 403)})`."""
    return {status: OpenApiResponse(ErrorSerializer, _MEANINGS[status]) for status in statuses}
