"""Going through a very long hand in a server's thread, without holding up its other tables."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

_ORDINARY = 500
_AT_A_STRETCH = 16


def paced(items: Iterable[_Item], ordinary: int = _ORDINARY) -> Iterator[_Item]:
    """Hands the interpreter over often. Else a move waits 5 ms for it after each read and write.

    The first `ordinary` items go by at full speed. Work that nobody waits for allows none.
    """
    for count, item in enumerate(items):
        if count > ordinary and not count % _AT_A_STRETCH:
            time.sleep(0)
        yield item
