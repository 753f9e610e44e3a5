"""Reading a client's frames within their limits, and writing ours."""

import time
from typing import Any

import orjson

from game.engine.refusal import Refusal

MAX_FRAME_BYTES = 4096
MAX_DEPTH = 8
MESSAGES_A_SECOND = 60
MESSAGES_AT_ONCE = 200


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


def decode(frame: str | bytes) -> dict[str, Any]:
    size = len(frame.encode(errors="replace") if isinstance(frame, str) else frame)
    if size > MAX_FRAME_BYTES:
        raise Refusal("too_large", limit=MAX_FRAME_BYTES)
    try:
        message = orjson.loads(frame) if isinstance(frame, str) else None
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("not_json")
    if not _is_within(message, MAX_DEPTH):
        raise Refusal("too_deep", limit=MAX_DEPTH)
    return message


def _is_within(container: dict[str, Any] | list[Any], depth: int) -> bool:
    items = container.values() if isinstance(container, dict) else container
    return depth > 0 and all(
        _is_within(item, depth - 1) for item in items if isinstance(item, dict | list)
    )


class Allowance:
    """A token bucket. It goes into debt, which tells a flood from a burst."""

    __slots__ = ("_checked_at", "left")

    def __init__(self) -> None:
        self.left: float = MESSAGES_AT_ONCE
        self._checked_at = time.monotonic()

    def spend(self, cost: int = 1) -> None:
        now = time.monotonic()
        earned = (now - self._checked_at) * MESSAGES_A_SECOND
        self.left, self._checked_at = min(MESSAGES_AT_ONCE, self.left + earned) - cost, now
        if self.left < 0:
            raise Refusal("too_fast")

    @property
    def is_flooded(self) -> bool:
        return self.left < -MESSAGES_AT_ONCE
