"""`/metrics`, for Prometheus."""

import hmac
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed


class MetricsMiddleware:
    """Goes first, since Prometheus calls each server by an inner name and without TLS.

    A view would come after the check of the host and the redirect to HTTPS. This uses neither the
    host nor a cookie, and no player's token.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.METRICS_TOKEN:
            raise MiddlewareNotUsed
        from lobby.monitoring import exposition  # here, so that it costs nothing while it is off

        self.get_response, self.expose = get_response, exposition.expose

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info != "/metrics":
            return self.get_response(request)
        response = self.answer(request)
        response["Cache-Control"] = "no-store"
        return response

    def answer(self, request: HttpRequest) -> HttpResponse:
        if not _has_token(request):
            return HttpResponse(
                "Send the header Authorization: Bearer, with MINI101_METRICS_TOKEN.\n",
                content_type="text/plain",
                status=HTTPStatus.UNAUTHORIZED,
                headers={"WWW-Authenticate": "Bearer"},
            )
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        return self.expose()


def _has_token(request: HttpRequest) -> bool:
    scheme, _space, given = request.headers.get("Authorization", "").partition(" ")
    # As bytes, since the comparison takes no other text than ASCII. Headers are read as Latin-1.
    sent = given.encode("latin-1", "backslashreplace").strip()
    wanted = settings.METRICS_TOKEN.encode(errors="surrogateescape")
    return scheme.lower() == "bearer" and hmac.compare_digest(sent, wanted)
