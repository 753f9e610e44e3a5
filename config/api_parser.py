"""Reading a JSON body, and refusing one that could do harm further in."""

import codecs
from typing import IO, Any

import orjson
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from config.lib.bounded_json import DEEPEST, is_too_deep


class BoundedJSONParser(JSONParser):
    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            # Unlike the standard library, orjson refuses NaN and half a surrogate pair.
            body = orjson.loads(stream.read().removeprefix(codecs.BOM_UTF8))
        except orjson.JSONDecodeError as error:
            if "depth" in error.msg or "recursion" in error.msg:
                raise _too_deep() from error
            message = _("The body is not valid JSON: see line %(line)d, column %(column)d.")
            place = {"line": error.lineno, "column": error.colno}
            raise ParseError(message % place, "bad_json") from error
        if is_too_deep(body):
            raise _too_deep()
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."), "bad_json")
        return body


def _too_deep() -> ParseError:
    message = _("The body is nested more than %(depth)d levels deep.")
    return ParseError(message % {"depth": DEEPEST}, "too_deep")
