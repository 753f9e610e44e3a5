"""Tiles in a player's words."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext, gettext_noop

from game.engine.tiles import FAKE, Tile

_NAMES = {
    "R": gettext_noop("red %(number)s"),
    "B": gettext_noop("blue %(number)s"),
    "G": gettext_noop("green %(number)s"),
    "K": gettext_noop("black %(number)s"),
}
# A Turkish suffix follows the sound of the number, from "bir" to "on üç".
_ACCUSATIVES = ("i", "yi", "ü", "ü", "i", "yı", "yi", "i", "u", "u", "i", "yi", "ü")
_TO_DATIVE = str.maketrans("iüıu", "eeaa")


def tile_name(tile: Tile) -> str:
    if tile == FAKE:
        return gettext("fake okey")
    return gettext(_NAMES[tile[0]]) % {"number": tile[1:]}


def tile_forms(name: str) -> dict[str, str]:
    """A tile's name as each placeholder that a translation may use: see docs/glossary.md."""
    number = re.search(r"\d+$", name)
    stem, ending = (f"{name}'", _ACCUSATIVES[int(number[0]) - 1]) if number else (name, "i")
    return {
        "tile": name,
        "tile_i": stem + ending,
        "tile_e": stem + ending.translate(_TO_DATIVE),
        "tile_in": stem + ending.replace("y", "n") + "n",
    }


def tile_sentence(message: str, values: Mapping[str, object]) -> str:
    """Fills a translated message. `values["tile"]`, if there is one, is a tile's name."""
    text = message % {**values, **tile_forms(str(values.get("tile") or ""))}
    # No tile's name begins with an i, which `upper` would get wrong in Turkish.
    return text[:1].upper() + text[1:] if message.startswith("%(tile") else text
