"""The one shape of every API error: a code and a message."""

import math
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response
from rest_framework.settings import api_settings

from config.lib.refusal import Refusal
from ratings.accounts.suspended import terms_for_request


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Anything that this leaves alone reaches config/errors.py, which keeps the same shape."""
    if isinstance(error, Refusal):
        return Response(error.as_json(), status=error.status_code)
    response = views.exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = _first_fault(error.detail)
    else:
        detail = response.data["detail"]
        message = _own_words(error, detail.code, context["request"]) or str(detail)
        response.data = {"code": detail.code, "message": message}
    return response


def _own_words(error: Exception, code: str, request: Any) -> str | None:
    """In place of DRF's stock messages, which name no cause and are not all in Turkish."""
    if isinstance(error, exceptions.Throttled) and code == "throttled":
        seconds = math.ceil(getattr(error, "wait", None) or 1)
        return _("Too many requests. Try again in %(seconds)d s.") % {"seconds": seconds}
    if code == "method_not_allowed":
        return _("This route does not take %(method)s.") % {"method": request.method}
    if isinstance(error, Http404):
        return _("There is nothing at this address.")
    if code == "not_authenticated" and (terms := terms_for_request(request)):
        return terms.message
    return {
        "not_authenticated": _("Log in first, or send a token."),
        "parse_error": _("The body cannot be read as a form."),
        "unsupported_media_type": _("Send the body as JSON or as a form, with its Content-Type."),
        "not_acceptable": _("The API answers only in JSON."),
    }.get(code)


def _first_fault(detail: Any) -> dict[str, str]:
    shape = getattr(detail, "serializer", None)
    path = []
    while not isinstance(detail, str):
        items = detail.items() if isinstance(detail, dict) else enumerate(detail)
        key, detail = next((key, item) for key, item in items if item)
        if not isinstance(detail, str) and key != api_settings.NON_FIELD_ERRORS_KEY:
            path.append(str(key))
    name = ".".join(path)
    field = getattr(shape, "fields", {}).get(name)
    if (
        isinstance(field, serializers.ChoiceField)
        and getattr(detail, "code", "") == "invalid_choice"
    ):
        choices = ", ".join(map(str, field.choices))
        detail = _("It must be one of: %(choices)s.") % {"choices": choices}
    if not name:
        return {"code": "invalid", "message": str(detail)}
    message = _("Field “%(field)s”: %(fault)s") % {"field": name, "fault": detail}
    return {"code": "invalid", "message": message, "field": name}
