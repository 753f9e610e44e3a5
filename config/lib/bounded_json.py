"""How deeply a client's JSON may be nested, in a request's body or a socket's frame."""

DEEPEST = 8
_NESTING = (dict, list)  # `dict | list` would be built anew for each item of each frame


def is_too_deep(value: object, room: int = DEEPEST) -> bool:
    if not isinstance(value, _NESTING):
        return False
    if room == 0:
        return True
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, _NESTING) and is_too_deep(item, room - 1):
            return True
    return False
