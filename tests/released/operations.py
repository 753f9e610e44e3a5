"""The OpenAPI schema as flat facts: one for each operation, status and field.

A key reads `POST /api/tables/ > takes > hands`. What errors hold is under `answers error`.
"""

import re

from django.test import Client

_LOWER = ("minimum", "minLength", "minItems")
_UPPER = ("maximum", "maxLength", "maxItems")
_KEPT = ("type", "enum", "default", "nullable", "pattern", *_LOWER, *_UPPER)


def record():
    answer = Client(headers={"host": "localhost"}).get("/api/schema/", {"format": "json"})
    return flatten(answer.json())


def flatten(schema):
    facts = {}

    def add(key, node, is_required=False):
        for part in node.get("allOf", ()):
            node = part | node
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]] | node
        facts[key] = {name: node[name] for name in _KEPT if name in node}
        facts[key] |= {"required": True} if is_required else {}
        for name, field in node.get("properties", {}).items():
            add(f"{key} > {name}", field, name in node.get("required", ()))
        for inner, mark in ("items", "[]"), ("additionalProperties", "*"):
            if isinstance(node.get(inner), dict):
                add(f"{key} > {mark}", node[inner])

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            key = f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}"
            facts[key] = {"id": operation["operationId"], "statuses": list(operation["responses"])}
            for each in operation.get("parameters", ()):
                name = path.split("/").index(f"{{{each['name']}}}") if each["in"] == "path" else ""
                place = f"{key} > takes {each['in']} {name or each['name']}"
                add(place, each["schema"], each.get("required"))
            if body := operation.get("requestBody"):
                add(f"{key} > takes", _json_of(body), body.get("required"))
            for status, response in operation["responses"].items():
                add(f"{key} > answers {status if status < '400' else 'error'}", _json_of(response))
    return facts


def faults(old, new):
    for key, was in old.items():
        if key not in new:
            yield f"{key} is gone"
            continue
        now = new[key]
        changed = _of_a_request(was, now) if " > takes" in key else _of_an_answer(was, now)
        for name in changed:
            yield f"{key}: `{name}` was {was.get(name)!r}, and is {now.get(name)!r}"
    for key, now in new.items():
        is_new_input = " > takes" in key and key not in old and key.rpartition(" > ")[0] in old
        if is_new_input and now.get("required"):
            yield f"{key} is new, and required"


def _json_of(body):
    return body.get("content", {}).get("application/json", {}).get("schema", {})


def _of_a_request(was, now):
    """It may take more, and never less."""
    yield from (n for n in ("type", "default") if n in was and was[n] != now.get(n))
    yield from (n for n in _LOWER if n in now and (n not in was or now[n] > was[n]))
    yield from (n for n in _UPPER if n in now and (n not in was or now[n] < was[n]))
    if "enum" in now and not ("enum" in was and set(was["enum"]) <= set(now["enum"])):
        yield "enum"
    if "pattern" in now and now["pattern"] != was.get("pattern"):
        yield "pattern"
    if was.get("nullable") and not now.get("nullable"):
        yield "nullable"
    if now.get("required") and not was.get("required"):
        yield "required"


def _of_an_answer(was, now):
    yield from (n for n in ("id", "type", "required") if n in was and was[n] != now.get(n))
    yield from (n for n in ("statuses", "enum") if n in now and set(was.get(n, ())) - set(now[n]))
    if now.get("nullable") and not was.get("nullable"):
        yield "nullable"
