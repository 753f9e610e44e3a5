"""Tiles in a player's words."""

from django.utils.translation import gettext, gettext_noop

from game.engine.tiles import FAKE, Tile

_NAMES = {
    "R": gettext_noop("red %(number)s"),
    "B": gettext_noop("blue %(number)s"),
    "G": gettext_noop("green %(number)s"),
    "K": gettext_noop("black %(number)s"),
}


def tile_name(tile: Tile) -> str:
    if tile == FAKE:
        return gettext("fake okey")
    return gettext(_NAMES[tile[0]]) % {"number": tile[1:]}
