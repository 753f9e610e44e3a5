"""What is chosen for a match before it starts: its rules, and the options around them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, get_type_hints

from game.engine.rules import BOOK, About, Rules, gettext_noop

HANDS = (3, 5, 7, 9, 11)  # the book's
ONE_HAND = 1
SHORTEST_TURN, USUAL_TURN, LONGEST_TURN = 15, 45, 120


class MatchOptions(NamedTuple):
    hands: Annotated[
        int,
        About(
            gettext_noop("Hands in the match"),
            gettext_noop("A single hand is never rated, and guests may sit."),
            allowed=(ONE_HAND, *HANDS),
        ),
    ] = HANDS[0]
    rules: Rules = BOOK
    turn_seconds: Annotated[
        int, About(gettext_noop("Seconds a turn"), allowed=range(SHORTEST_TURN, LONGEST_TURN + 1))
    ] = USUAL_TURN
    private: Annotated[
        bool,
        About(
            gettext_noop("Private table"),
            gettext_noop("Hidden from the lobby. Only those with the link can come."),
        ),
    ] = False
    friendly: Annotated[
        bool,
        About(gettext_noop("Friendly"), gettext_noop("No rating moves, and guests may sit.")),
    ] = False
    auto_start: Annotated[
        bool,
        About(
            gettext_noop("Starts by itself"),
            gettext_noop("Ten seconds after the table fills, if everyone is there."),
        ),
    ] = False
    open_bots: Annotated[
        bool,
        About(
            gettext_noop("Bots give up their seats"),
            gettext_noop("A newcomer may take a bot's seat, also during the match."),
        ),
    ] = False
    unaided: Annotated[
        bool,
        About(
            gettext_noop("Unaided"),
            gettext_noop("No sorting, marks, group values, warnings or hints."),
        ),
    ] = False

    @classmethod
    def of(cls, chosen: Mapping[str, Any]) -> "MatchOptions":
        """From options by name, with the rules among the others. An unknown name is a TypeError."""
        others = dict(chosen)
        rules = Rules(**{name: others.pop(name) for name in Rules._fields if name in others})
        return cls(rules=rules, **others)

    def by_name(self) -> dict[str, Any]:
        chosen = self._asdict() | self.rules._asdict()
        return {name: chosen[name] for name in OPTIONS}

    @property
    def may_be_rated(self) -> bool:
        return may_be_rated(self._asdict())

    def open_to_guests(self) -> "MatchOptions":
        return self._replace(friendly=True) if self.may_be_rated else self


def _declared(options: type) -> dict[str, About]:
    found: dict[str, About] = {}
    for name, hint in get_type_hints(options, include_extras=True).items():
        found |= _declared(Rules) if hint is Rules else {name: hint.__metadata__[0]}
    return found


OPTIONS = _declared(MatchOptions)
DEFAULTS = MatchOptions().by_name()


def may_be_rated(chosen: Mapping[str, Any]) -> bool:
    """Whether these options, by name, let a rating move. Where they do not, guests may sit."""
    return not chosen.get("friendly") and chosen["hands"] != ONE_HAND


def is_rated(bots: Iterable[object]) -> bool:
    """`bots` says of each seat whether a bot has it at the start, one of ours or an account."""
    return not any(bots)
