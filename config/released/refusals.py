"""Adapters for the three types of refusal that 0.1.0 had, and their two tables of words."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from config.lib import reasons
from config.lib.refusal import Refusal
from game.study import links
from game.wording import refusals as of_game
from lobby.chat import refusals as of_chat
from lobby.tables import refusals as of_tables


def _whys(table: reasons.Reasons) -> dict[str, reasons.Why]:
    return {code: reasons.Why(why) if isinstance(why, str) else why for code, why in table.items()}


_of_lobby = (
    {"no_such_table": of_game.REASONS["no_such_table"]} | of_tables.REASONS | of_chat.REASONS
)
MESSAGES = {code: why.text for code, why in _whys(reasons.REASONS | of_game.REASONS).items()}
REASONS = {code: (why.status, why.text) for code, why in _whys(_of_lobby).items()}


def explain(refusal: Refusal) -> str:
    return refusal.message


class NotShown(Refusal):
    message, status_code = "", 404

    def __init__(self, message: str, status: int = 404) -> None:
        super().__init__("not_shown")
        self.message, self.status, self.status_code = message, status, status


def _not_showing(find: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(find)
    def adapted(*args: Any, **kwargs: Any) -> Any:
        try:
            return find(*args, **kwargs)
        except Refusal as refusal:
            raise NotShown(refusal.message, refusal.status_code) from None

    return adapted


started_match = _not_showing(links.started_match)
finished_hand = _not_showing(links.finished_hand)
seat_named = _not_showing(links.seat_named)
move_named = _not_showing(links.move_named)
