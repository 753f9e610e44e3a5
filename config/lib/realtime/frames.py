"""Reading a client's frames within their limits, and writing ours."""

from typing import Any

import orjson

from config.lib.allowance import Rate
from config.lib.bounded_json import DEEPEST, is_too_deep
from config.lib.refusal import Refusal

MAX_FRAME_BYTES = 4096
MESSAGES_A_SECOND = 60
MESSAGES_AT_ONCE = 200
RATE = Rate(1, 1 / MESSAGES_A_SECOND, burst=MESSAGES_AT_ONCE)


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
    if is_too_deep(message):
        raise Refusal("too_deep", limit=DEEPEST)
    return message
