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

# No deal logs a house rule's numbers, so other numbers would have to be another rule.
TAKEN_TILE_FACTOR = {"melds": 10, "pairs": 20}
GIVE_BACK_CHARGE = 101
OKEY_SWAP_CHARGE = 101
BIG_OPENING = {"melds": 151, "pairs": 7}
BIG_OPENING_BONUS = -101
LAY_OFFS_AN_END = 2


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
    raising_partner: Annotated[
        bool,
        About(
            gettext_noop("Raising on partners"),
            gettext_noop("With raising, your partner's opening must be beaten too."),
        ),
    ] = False
    taken_tile_penalty: Annotated[
        bool,
        About(
            gettext_noop("Charge for a taken tile"),
            gettext_noop(
                "If someone opens with your discard, you pay 10 times its number; 20 for pairs."
            ),
        ),
    ] = False
    give_back_penalty: Annotated[
        bool,
        About(
            gettext_noop("Charge for giving back"),
            gettext_noop("Giving a taken tile back costs 101."),
        ),
    ] = False
    okey_swap_penalty: Annotated[
        bool,
        About(
            gettext_noop("Charge for a lost okey"),
            gettext_noop(
                "You pay 101 when an opponent swaps out an okey that you put on the table."
            ),
        ),
    ] = False
    big_opening_bonus: Annotated[
        bool,
        About(
            gettext_noop("Bonus for a big opening"),
            gettext_noop(
                "Opening with 151 or more, or with seven pairs, takes 101 off your score."
            ),
        ),
    ] = False
    lay_off_limit: Annotated[
        bool,
        About(
            gettext_noop("Two lay-offs an end"),
            gettext_noop("Each end of a run takes at most two of your tiles in a turn."),
        ),
    ] = False
    wait_to_lay_off: Annotated[
        bool,
        About(
            gettext_noop("Wait to lay off"),
            gettext_noop("No lay-off or swap in the turn in which you open."),
        ),
    ] = False
    strict_from_hand: Annotated[
        bool,
        About(
            gettext_noop("Strict finish from hand"),
            gettext_noop("A finish is from hand only while nobody else has opened."),
        ),
    ] = False
    no_indicator_pair: Annotated[
        bool,
        About(
            gettext_noop("No indicator pair"),
            gettext_noop("The indicator's twin is an ordinary tile in pairs."),
        ),
    ] = False
    four_pairs_void: Annotated[
        bool,
        About(
            gettext_noop("Void if all open with pairs"),
            gettext_noop("If all four open with pairs, the hand is void and one more is played."),
        ),
    ] = False


BOOK = Rules()
HOUSE_RULES = tuple(name for name in Rules._fields if name not in ("partners", "raising"))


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
