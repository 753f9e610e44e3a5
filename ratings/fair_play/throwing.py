"""When a player threw a match, and when a match was thrown. Nothing here reads or writes."""

from collections.abc import Sequence
from datetime import timedelta

from ratings.fair_play.models import Conduct

# Turns in which a rack could have opened with melds, for a hand to be passed up.
CHANCES = 2
FOULS_A_HAND = 2
COLLECTS_A_HAND = 1
THROWERS = 2
WINDOW = timedelta(days=30)

THREW, ABSENT = Conduct.Lapse.THREW, Conduct.Lapse.ABSENT


def mark(conducts: Sequence[Conduct]) -> None:
    """Sets `lapse` and `finding` on all the rows of one match."""
    for conduct in conducts:
        conduct.lapse = THREW if _threw(conduct) else ABSENT if _was_absent(conduct) else ""
    is_thrown = _has_gained_on(conducts, {THREW})
    finding = THREW if is_thrown else ABSENT if _has_gained_on(conducts, {THREW, ABSENT}) else ""
    for conduct in conducts:
        conduct.finding = finding


def _threw(conduct: Conduct) -> bool:
    return (
        len(conduct.passed_up) > conduct.opened
        or conduct.fouls > FOULS_A_HAND * conduct.hands
        or conduct.collects > COLLECTS_A_HAND * conduct.hands
    )


def _was_absent(conduct: Conduct) -> bool:
    return conduct.place is None or 2 * conduct.own_turns < conduct.turns


def _has_gained_on(conducts: Sequence[Conduct], lapses: set[str]) -> bool:
    return any(
        sum(other.lapse in lapses and other.side != gainer.side for other in conducts) >= THROWERS
        for gainer in conducts
        if gainer.points > 0
    )
