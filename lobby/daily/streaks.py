"""On how many days in a row a player has finished the deal."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from lobby.daily.days import DAY
from lobby.daily.models import DailyTry


class Streak(NamedTuple):
    current: int = 0
    longest: int = 0


def states_of(player_id: int | None) -> dict[date, str]:
    if player_id is None:
        return {}
    return dict(DailyTry.objects.filter(player=player_id).values_list("day", "state"))


def streak_of(states: Mapping[date, str], today: date) -> Streak:
    """One that reached yesterday stands for as long as today's deal can still be finished."""
    runs: dict[date, int] = {}
    for day in sorted(day for day, state in states.items() if state == DailyTry.State.FINISHED):
        runs[day] = runs.get(day - DAY, 0) + 1
    is_open = states.get(today) in (None, DailyTry.State.PLAYING)
    return Streak(runs.get(today - DAY if is_open else today, 0), max(runs.values(), default=0))
