"""The OpenAPI schema."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema

from config.lib.api_errors import ErrorSerializer, errors


class FramedSchema(AutoSchema):
    """Adds the errors that any route can answer to those that its view declares."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            of_a_body = () if self.method == "GET" else (403, 413, 415)
            responses = operation["responses"]
            body = self.resolve_serializer(ErrorSerializer(), "response").ref
            for status, error in errors(400, 401, 429, 503, *of_a_body).items():
                content = {"application/json": {"schema": body}}
                shape = {"content": content, "description": error.description}
                responses.setdefault(str(status), shape)
            operation["responses"] = dict(sorted(responses.items()))
        return operation


@cache
def openapi_schema() -> dict[str, Any]:
    """Made once, since making it is slow and anyone may ask for it."""
    with translation.override("en"):
        schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema
