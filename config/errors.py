"""What a request that goes wrong is told: a page, or under /api/ a code and a message."""

import logging

from django.conf import settings
from django.core import exceptions
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt

from config import stale_forms
from config.hashing_queue import TURNED_AWAY

logger = logging.getLogger(__name__)

_TITLES = {
    400: gettext_lazy("That request made no sense"),
    403: gettext_lazy("That is not allowed"),
    404: gettext_lazy("This tile is not in the bag"),
    413: gettext_lazy("That was too much at once"),
    429: gettext_lazy("Time for a glass of tea"),
    500: gettext_lazy("We spilled the tea"),
    503: gettext_lazy("Back in a moment"),
}
_TOO_LARGE = (
    exceptions.RequestDataTooBig,
    exceptions.TooManyFieldsSent,
    exceptions.TooManyFilesSent,
)


def _refuse(
    request: HttpRequest, status: int, code: str, message: str, **way_out: str
) -> HttpResponse:
    """`way_out` is the `url` and `label` of a link for the page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    context = {
        "status": str(status),
        "title": _TITLES[status],
        "message": message,
        "way_out": way_out,
    }
    # The other pages are drawn without the request, whose session or database may be the fault.
    sound_request = request if status in (403, 404, 429) else None
    return HttpResponse(render_to_string("error.html", context, sound_request), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, _TOO_LARGE):
        message = _("A request may have %(size)d KB and %(fields)d fields at most.") % {
            "size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024,
            "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
        }
        return _refuse(request, 413, "too_large", message)
    if isinstance(exception, exceptions.DisallowedHost):
        message = _("The site is not set up for this address. Its host can set MINI101_URL.")
        return _refuse(request, 400, "unknown_host", message)
    return _refuse(request, 400, "bad_request", _("The request could not be read."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, 403, "permission_denied", _("Your account may not open this page."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if answer := stale_forms.answer_if_harmless(request, reason):
        return answer
    message = _("The form has expired, or cookies are off. Go back, reload the page and try again.")
    page = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(page, request.get_host()):
        return _refuse(request, 403, "csrf_failed", message, url=page, label=_("Reload the form"))
    return _refuse(request, 403, "csrf_failed", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address. The link may be wrong, or the table has closed.")
    return _refuse(request, 404, "not_found", message)


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    """Routed last, since Django's redirect to a missing slash would turn a POST into a GET."""
    message = _("The API has no such route. Each ends with a slash: see /api/docs/.")
    return _refuse(request, 404, "not_found", message)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    message = _("There have been too many attempts. Wait a few minutes, then try again.")
    reset = reverse("account_reset_password")
    # These two pages have limits of their own, which no new password lifts.
    if request.path in (reset, reverse("account_signup")):
        return _refuse(request, 429, "throttled", message)
    return _refuse(request, 429, "throttled", message, url=reset, label=_("I forgot my password"))


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Every confirmed move is safe. Try again.")
    return _refuse(request, 500, "server_error", message)


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    response = _refuse(request, 503, "unavailable", message)
    response["Retry-After"] = "5"
    return response


class FaultMiddleware(MiddlewareMixin):
    """Faults that are no view's own: a full queue, a NUL, a database that is down."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if TURNED_AWAY in getattr(request, "scope", ()):
            return _unavailable(
                request, _("Too many people are logging in just now. Try again in a few seconds.")
            )
        # PostgreSQL cannot even compare text with a NUL. In a body, each field refuses its own.
        texts = (request.path, *request.COOKIES.values())
        if "%00" in request.META.get("QUERY_STRING", "") or any("\0" in text for text in texts):
            message = _("The address or a cookie holds a NUL character.")
            return _refuse(request, 400, "nul_character", message)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed", exc_info=error)
        message = _("The database cannot be reached just now. Try again shortly.")
        return _unavailable(request, message)
