"""Seats and a review's findings, in a player's words."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from game.engine.tiles import Tile
from game.study.findings import Finding
from game.wording.tile_names import tile_name

_HEADLINES = {
    "okey": gettext_noop("Foul: threw an okey"),
    "playable": gettext_noop("Foul: threw a playable tile"),
    "collect": gettext_noop("Foul: collected the tiles"),
    "missed_finish": gettext_noop("Could have finished"),
    "missed_opening": gettext_noop("Could have opened"),
    "poor_discard": gettext_noop("A poor discard"),
}
_VERBS = {
    "draw": gettext_noop("Draw from the stock"),
    "take": gettext_noop("Take the tile on the left"),
    "give_back": gettext_noop("Give back"),
    "lay": gettext_noop("Lay"),
    "lay_pairs": gettext_noop("Lay"),
    "lay_off": gettext_noop("Lay off"),
    "swap": gettext_noop("Swap for the okey"),
    "undo": gettext_noop("Undo"),
    "collect": gettext_noop("Collect"),
    "discard": gettext_noop("Throw"),
}


def bot_name(seat: int) -> str:
    return gettext("Bot %(number)d") % {"number": seat + 1}


def headline(finding: Finding) -> str:
    return gettext(_HEADLINES[finding["kind"]])


def better_steps(finding: Finding) -> list[tuple[str, list[list[Tile]]]]:
    """Each action of the better move, as a verb and its groups of tiles."""
    return [(gettext(_VERBS[action["do"]]), _groups(action)) for action in finding["better"]]


def note(finding: Finding, okey: Tile) -> str:
    """One line for the replay, which marks the tiles of melds and pairs on the rack."""
    steps = ", ".join(_in_words(action, okey) for action in finding["better"])
    return f"{headline(finding)}. → {steps}." if steps else f"{headline(finding)}."


def _in_words(action: dict[str, Any], okey: Tile) -> str:
    if tile := action.get("tile"):
        return f"{gettext(_VERBS[action['do']])}: {'okey' if tile == okey else tile_name(tile)}"
    if _groups(action):
        return gettext("Lay the marked tiles")
    return gettext(_VERBS[action["do"]])


def _groups(action: dict[str, Any]) -> list[list[Tile]]:
    groups: list[list[Tile]] = action.get("melds") or action.get("pairs") or []
    return [[action["tile"]]] if "tile" in action else groups
