"""The fields of JSON messages at every depth, each with the types that it was seen to have."""

import re
from collections import defaultdict

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
_TILE = re.compile(r"[RBGK]\d+|F")


def shapes_of(labelled):
    """Takes (label, message) pairs. A field that some messages lack is also `absent`."""
    groups = defaultdict(list)
    for label, message in labelled:
        groups[label].append(message)
    return {k: v for label in sorted(groups) for k, v in _shapes(label, groups[label], set())}


def faults(old, new):
    for path, was in old.items():
        parent = path.rpartition(" > ")[0]
        if path not in new:
            if not parent or parent in new:
                yield f"{path} is gone"
        elif set(new[path]) - set(was) or set(was) - {"null", "absent"} - set(new[path]):
            yield f"{path} was {' or '.join(was)}, and is {' or '.join(new[path])}"


def _shapes(path, values, types):
    types = types | {_TYPES.get(type(value), "number") for value in values}
    # Whether a clock runs yet depends on whose socket the server has heard of.
    yield path, sorted(types | {"null", "number"} if path.endswith("> deadline") else types)
    objects = [value for value in values if isinstance(value, dict)]
    for name in sorted({name for each in objects for name in each if not _TILE.fullmatch(name)}):
        found = [each[name] for each in objects if name in each]
        lacking = {"absent"} if len(found) < len(objects) else set()
        yield from _shapes(f"{path} > {name}", found, lacking)
    if by_tile := [v for each in objects for name, v in each.items() if _TILE.fullmatch(name)]:
        yield from _shapes(f"{path} > TILE", by_tile, set())
    if items := [item for value in values if isinstance(value, list) for item in value]:
        yield from _shapes(f"{path} > []", items, set())
