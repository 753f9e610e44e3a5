"""The one way to say no. Standard library only, since the engine raises it too."""

from collections.abc import Callable
from typing import Any, NamedTuple

Details = dict[str, object]


class Reason(NamedTuple):
    words: Callable[[Details], str]
    status: int  # over HTTP
    closing_code: int  # of a socket that it ends
    text: str = ""  # in English, with its blanks unfilled


# By code. Each subject adds its own, through `config.lib.reasons.declare`.
REASONS: dict[str, Reason] = {}


class Refusal(Exception):
    """A request that changed nothing. `details` fill the message that a player sees."""

    def __init__(self, code: str, **details: object) -> None:
        self.args = (code,)  # Cheaper than `super()`, and listing the legal moves makes several.
        self.code = code
        self.details = details

    @property
    def message(self) -> str:
        """In the active language."""
        return REASONS[self.code].words(self.details)

    def as_json(self) -> dict[str, Any]:
        """One that passes with time also says when, as a number."""
        wait = {name: value for name, value in self.details.items() if name == "seconds_left"}
        return {"code": self.code, "message": self.message, **wait}

    @property
    def status_code(self) -> int:
        return REASONS[self.code].status
