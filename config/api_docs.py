"""The OpenAPI schema as JSON, and as a page to read that has the sockets too.

The page is drawn here because Swagger UI and Redoc need inline styles and fail axe's checks.
"""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.api_schema import openapi_schema

Schema = dict[str, Any]

_FIRST_TAG = "tables"  # what a program that plays needs first


class SchemaView(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(openapi_schema())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    from config.socket_docs import reference  # Late, since nothing else reads Markdown.

    schema = openapi_schema()
    routes = [
        _route(path, method, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    routes.sort(key=_place)
    shapes = {name: list(_fields(shape)) for name, shape in schema["components"]["schemas"].items()}
    context = {"routes": routes, "shapes": shapes, "sockets": reference()}
    return render(request, "site/api_docs.html", context)


def _place(route: dict[str, Any]) -> tuple[bool, str, bool]:
    """By subject, and in each the routes that bear its name first."""
    tag = route["tag"]
    return tag != _FIRST_TAG, tag, not route["path"].startswith(f"/api/{tag}/")


def _route(path: str, method: str, operation: Schema) -> dict[str, Any]:
    takes = [
        _field(item["name"], item | item["schema"], item.get("required", False))
        for item in operation.get("parameters", [])
    ]
    body = _json_schema(operation.get("requestBody", {}))
    takes += _fields(openapi_schema()["components"]["schemas"].get(_shape_name(body), body))
    answers = [
        _field(status, _json_schema(answer) | answer, required=False)
        for status, answer in operation["responses"].items()
    ]
    return {
        "tag": operation["tags"][0],
        "method": method.upper(),
        "path": path,
        "description": operation.get("description", ""),
        "takes": takes,
        "answers": answers,
    }


def _json_schema(body: Schema) -> Schema:
    return dict(body.get("content", {}).get("application/json", {}).get("schema", {}))


def _fields(shape: Schema) -> Iterator[dict[str, Any]]:
    for name, schema in shape.get("properties", {}).items():
        yield _field(name, schema, name in shape.get("required", ()))


def _field(name: str, schema: Schema, required: bool) -> dict[str, Any]:
    return {
        "name": name,
        "required": required,
        "type": _type(schema),
        "shape": _shape_name(schema),
        "description": schema.get("description", ""),
    }


def _shape_name(schema: Schema) -> str:
    inner = schema.get("items") or schema.get("allOf", [None])[0]
    return _shape_name(inner) if inner else str(schema.get("$ref", "")).rpartition("/")[2]


def _type(schema: Schema) -> str:
    if "items" in schema:
        kind = f"[{_type(schema['items'])}]"
    elif "enum" in schema:
        kind = " | ".join(str(choice) for choice in schema["enum"] if choice is not None)
    elif "minimum" in schema and "maximum" in schema:
        kind = f"{schema['minimum']}…{schema['maximum']}"
    else:
        kind = _shape_name(schema) or schema.get("type", "")
    if schema.get("nullable"):
        kind += " | null"
    return f"{kind} = {str(schema['default']).lower()}" if "default" in schema else kind
