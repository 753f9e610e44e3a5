"""The one shape of every API error: a code and a message."""

from typing import Any

from rest_framework import views
from rest_framework.response import Response

from game.engine.refusal import Refusal
from game.refusals import explain


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"code": error.code, "message": explain(error)}, status=409)
    response = views.exception_handler(error, context)
    if response is not None and "detail" in response.data:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "message": str(detail)}
    return response
