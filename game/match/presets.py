"""Named choices of house rules, which the form offers and a table's summary uses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from game.engine.rules import HOUSE_RULES, gettext_noop

# All by which a table can differ from the book. Partners and raising are the book's own choices.
DIFFERENCES = (*HOUSE_RULES, "unaided")
# A rule that does nothing unless these are on too.
NEEDS = {"raising_partner": ("partners", "raising")}


class Preset(NamedTuple):
    label: str
    hint: str
    switched_on: tuple[str, ...] = ()  # in the order of `DIFFERENCES`


PRESETS = {
    "book": Preset(gettext_noop("Standard"), gettext_noop("The standard game of 101.")),
    "cafe": Preset(
        gettext_noop("Café penalties"),
        gettext_noop("Taken tiles, giving back and lost okeys cost. A big opening earns."),
        ("taken_tile_penalty", "give_back_penalty", "okey_swap_penalty", "big_opening_bonus"),
    ),
    "unaided": Preset(
        gettext_noop("Unaided"),
        gettext_noop("The standard game. You sort the tiles, and nothing warns you."),
        ("unaided",),
    ),
}


def differences(chosen: Mapping[str, Any]) -> tuple[str, ...]:
    """`chosen` has a table's options by name, as a card or a view does."""
    return tuple(name for name in DIFFERENCES if chosen.get(name))


def options_of(preset: str) -> dict[str, bool]:
    return {name: name in PRESETS[preset].switched_on for name in DIFFERENCES}


def preset_of(chosen: Mapping[str, Any]) -> str | None:
    """The name of the preset that these options amount to, if any."""
    found = differences(chosen)
    return next((name for name, preset in PRESETS.items() if preset.switched_on == found), None)
