"""How deeply a client's JSON may be nested, in a request's body or a socket's frame."""

DEEPEST = 8


def is_too_deep(value: object, room: int = DEEPEST) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return room == 0 or any(
        is_too_deep(item, room - 1) for item in items if isinstance(item, dict | list)
    )
