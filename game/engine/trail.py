"""Sequences that grow with a hand. A record may repeat an action any number of times."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

_Item = TypeVar("_Item")

_PART = 256  # more than an ordinary hand ever lists


class Trail(Sequence[_Item]):
    """Reads as a tuple, but shares its full parts with the trail that it grew from."""

    __slots__ = ("full", "rest")

    def __init__(self, full: tuple[tuple[_Item, ...], ...], rest: tuple[_Item, ...]) -> None:
        self.full, self.rest = full, rest

    def __len__(self) -> int:
        return len(self.full) * _PART + len(self.rest)

    def __iter__(self) -> Iterator[_Item]:
        return chain(*self.full, self.rest)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        return tuple(map(self._at, places)) if isinstance(places, range) else self._at(places)

    def _at(self, place: int) -> _Item:
        part, within = divmod(place, _PART)
        return (self.full[part] if part < len(self.full) else self.rest)[within]

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, tuple | Trail) and len(other) == len(self)
        return is_alike and tuple(self) == tuple(other)  # type: ignore[arg-type]

    def __hash__(self) -> int:
        return hash(tuple(self))


def extended(items: Sequence[_Item], item: _Item) -> Sequence[_Item]:
    """A plain tuple while it is short. Copying a long one for each item takes quadratic time."""
    if len(items) < _PART:
        return (*items, item)
    if not isinstance(items, Trail):
        return _cut((*items, item))
    if len(items.rest) < _PART:
        return Trail(items.full, (*items.rest, item))
    return Trail((*items.full, items.rest), (item,))


def _cut(items: tuple[_Item, ...]) -> Trail[_Item]:
    *full, rest = (items[start : start + _PART] for start in range(0, len(items), _PART))
    return Trail(tuple(full), rest)


def latest(items: Sequence[_Item], count: int) -> tuple[_Item, ...]:
    """As a slice from the end, and quicker. `count` is at most 256."""
    return tuple(items.full[-1] + items.rest if isinstance(items, Trail) else items)[-count:]
