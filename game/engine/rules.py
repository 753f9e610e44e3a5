"""The rules that a table may choose, each declared once with its words, and the book's numbers.

The API, the form, the card, the view, quick play and the rules page all derive from `Rules`.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from game import engine

OPENING_VALUE = 101
OPENING_PAIRS = 5
FOUL = 101
OKEY_ON_RACK = 101
NEVER_OPENED = 202
FINISH = -101


def gettext_noop(text: str) -> str:
    """Marks a text for the catalogue, as Django's does. The engine cannot import that one."""
    return text


class About(NamedTuple):
    """An option's name and explanation for players, and the values that a number may have."""

    label: str
    hint: str = ""
    allowed: Sequence[int] = ()


class Rules(NamedTuple):
    """A new rule goes last, and is off by default: matches that never chose it stay as they are."""

    partners: Annotated[
        bool,
        About(
            gettext_noop("Partners"),
            gettext_noop("Those who sit across from each other play as one side."),
        ),
    ] = False
    raising: Annotated[
        bool,
        About(
            gettext_noop("Raising"),
            gettext_noop("An opening must beat the opponents' openings."),
        ),
    ] = False


BOOK = Rules()


class Edition(NamedTuple):
    """The rules that no table chooses. A deal logs them, and its hand keeps them for good."""

    version: int
    opening_value: int
    opening_pairs: int
    foul: int
    okey_on_rack: int
    never_opened: int
    finish: int


def edition_now() -> Edition:
    return Edition(
        engine.RULES_VERSION, OPENING_VALUE, OPENING_PAIRS, FOUL, OKEY_ON_RACK, NEVER_OPENED, FINISH
    )
