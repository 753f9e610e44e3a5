"""Adapters for what 0.1.0 offered to programs that do not load Django."""

from typing import Any, NamedTuple

import msgspec

from config.lib import allowance
from config.lib.realtime import frames
from game.match import entries
from game.match.upgrades import entry_from


class Allowance(allowance.Allowance):
    def __init__(self) -> None:
        super().__init__(frames.RATE)


class _Row(NamedTuple):
    kind: str
    data: dict[str, Any]


class _AnyEntry(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, entries.Entry | _Row)


class Entry(metaclass=_AnyEntry):
    """Makes the typed entry. What is none can still be stored, as it could in 0.1.0."""

    kind: str
    data: dict[str, Any]
    _fields = _Row._fields

    def __new__(cls, kind: str, data: dict[str, Any]) -> Any:
        try:
            return entry_from(kind, data)
        except (ValueError, msgspec.ValidationError):
            return _Row(kind, data)
