"""Seats, charges and a review's findings, in a player's words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext, gettext_noop

from game.engine.tiles import FAKE, Tile
from game.match.entries import Penalty
from game.study.findings import Finding
from game.wording.tile_names import tile_name, tile_sentence

_HEADLINES = {
    "okey": gettext_noop("Foul: threw an okey"),
    "playable": gettext_noop("Foul: threw a playable tile"),
    "collect": gettext_noop("Foul: collected the tiles"),
    "missed_finish": gettext_noop("Could have finished"),
    "missed_opening": gettext_noop("Could have opened"),
    "poor_discard": gettext_noop("A poor discard"),
    "give_back": gettext_noop("Took a tile and gave it back"),
    "missed_bonus": gettext_noop("Could have opened big enough for the bonus"),
}
_CHARGES = {
    "taken_tile_penalty": gettext_noop(
        "%(name)s pays %(amount)s: %(by)s opened with the %(tile)s that they threw."
    ),
    "give_back_penalty": gettext_noop("%(name)s pays %(amount)s for giving back the %(tile)s."),
    "okey_swap_penalty": gettext_noop("%(name)s pays %(amount)s: %(by)s swapped out their okey."),
    "big_opening_bonus": gettext_noop("%(name)s opened big: %(amount)s comes off their score."),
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


def charge_lines(penalty: Penalty, names: Sequence[str]) -> list[str]:
    """A sentence for each charge and bonus in a stored result's penalty."""
    return [
        tile_sentence(
            gettext(_CHARGES[charge["rule"]]),
            {
                "name": names[charge["seat"]],
                "by": names[charge["by"]],
                "amount": abs(charge["amount"]),
                "tile": charge["tile"] and tile_name(charge["tile"]),
            },
        )
        for charge in penalty.get("charges", ())
    ]


def headline(finding: Finding) -> str:
    times = finding.get("times", 1)
    return gettext(_HEADLINES[finding["kind"]]) + (f" ×{times}" if times > 1 else "")


def better_steps(finding: Finding) -> list[tuple[str, list[list[Tile]]]]:
    """Each action of the better move, as a verb and its groups of tiles."""
    return [(gettext(_VERBS[action["do"]]), _groups(action)) for action in finding["better"]]


def note(finding: Finding, okey: Tile) -> str:
    """One line for the replay, which also marks the first step's tiles and meld."""
    steps = "; ".join(_in_words(action, okey) for action in finding["better"])
    return f"{headline(finding)}. → {steps}." if steps else f"{headline(finding)}."


def _in_words(action: dict[str, Any], okey: Tile) -> str:
    verb = gettext(_VERBS[action["do"]])
    tiles = " + ".join(_group_name(group, okey) for group in _groups(action))
    if "onto" in action:
        onto = gettext("meld: %(tiles)s") % {"tiles": _group_name(action["onto"], okey)}
        return f"{verb}: {tiles} ({onto})"
    return f"{verb}: {tiles}" if tiles else verb


def _group_name(tiles: list[Tile], okey: Tile) -> str:
    """A colour is named once for the tiles that follow in it, as in "red 6-7-8"."""
    name = ""
    for before, tile in pairwise([okey, *tiles]):
        if okey not in (before, tile) and before[0] == tile[0] != FAKE:
            name += f"-{tile[1:]}"
        else:
            name += ", okey" if tile == okey else f", {tile_name(tile)}"
    return name.removeprefix(", ")


def _groups(action: dict[str, Any]) -> list[list[Tile]]:
    groups: list[list[Tile]] = action.get("melds") or action.get("pairs") or []
    return [[action["tile"]]] if "tile" in action else groups
