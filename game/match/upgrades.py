"""The one place where a stored row becomes an entry of today's shape. Rows are never rewritten."""

from collections.abc import Callable
from typing import Any

import msgspec

from game import engine
from game.match.entries import KINDS, Deal, Entry

_Data = dict[str, Any]


class FromNewerRelease(ValueError):
    pass


def _with_the_first_numbers(deal: _Data) -> _Data:
    """Written out, since they must stay whatever becomes of the engine's."""
    opening = {"opening_value": 101, "opening_pairs": 5}
    penalties = {"foul": 101, "okey_on_rack": 101, "never_opened": 202, "finish": -101}
    return deal | {"numbers": opening | penalties}


# By kind and version: the step to the next version.
UPGRADES: dict[tuple[str, int], Callable[[_Data], _Data]] = {
    ("deal", 1): _with_the_first_numbers,
}


def entry_from(kind: str, data: _Data) -> Entry:
    """A field that it does not know is passed over, so adding one needs no new version."""
    stored, shape = data.get("v", 1), KINDS.get(kind)
    if shape is None or stored > shape.version:
        raise FromNewerRelease
    for version in range(stored, shape.version):
        data = UPGRADES[kind, version](data)
    entry = msgspec.convert(data, shape)
    if isinstance(entry, Deal) and entry.rules_version > engine.RULES_VERSION:
        raise FromNewerRelease
    return entry
