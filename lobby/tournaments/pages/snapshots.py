"""What all readers of a tournament see alike. A process reads and draws it once for all of them."""

import threading
import time
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from lobby.tournaments import reading
from lobby.tournaments.models import Round, Tournament
from lobby.tournaments.reading import Facts

# A snapshot lasts for so many times what it cost: a small one is always fresh, and a large one
# takes a bounded share of the processor however many look at it.
LASTS_TIMES_ITS_COST = 20
LONGEST_SECONDS = 3
PODIUM = 3
# More than this in the first three places is a tie that the standings show better.
FULLEST_PODIUM = 6


@dataclass
class Snapshot:
    state: Facts
    read_at: float
    seconds: float
    drawn: dict[tuple[str, int, str | None], str] = field(default_factory=dict)

    def draw(self, part: str, number: int = 0, **context: object) -> str:
        """For a template that shows nothing of the reader. `context` must follow from `number`."""
        key = part, number, get_language()
        if key not in self.drawn:
            began = time.thread_time()
            context["t"] = self.state
            with timezone.override(None):  # The page's script puts times in the reader's zone.
                self.drawn[key] = render_to_string(f"lobby/tournaments/{part}.html", context)
            self.seconds += (time.thread_time() - began) * LASTS_TIMES_ITS_COST
        return self.drawn[key]

    @property
    def age(self) -> float:
        return time.monotonic() - self.read_at

    @property
    def is_fresh(self) -> bool:
        return self.age < min(self.seconds, LONGEST_SECONDS)

    @property
    def break_left(self) -> float | None:
        seconds = self.state["coming"] and self.state["coming"]["starts_in"]
        return None if seconds is None else max(0, seconds - self.age)


_kept: dict[tuple[str, str], Snapshot] = {}
_reading = threading.Lock()


def snapshot_of(tournament: Tournament) -> Snapshot:
    key = tournament.code, tournament.status
    with _reading:
        for stale in [other for other, kept in _kept.items() if not kept.is_fresh]:
            del _kept[stale]
        if key not in _kept:
            began = time.thread_time()
            state = _for_pages(reading.state_of(tournament, None))
            cost = time.thread_time() - began
            _kept[key] = Snapshot(state, time.monotonic(), cost * LASTS_TIMES_ITS_COST)
        return _kept[key]


def _for_pages(state: Facts) -> Facts:
    def rounds(status: str) -> list[Facts]:
        return [one for one in state["schedule"] if one["status"] == status]

    is_over = state["status"] == Tournament.Status.FINISHED
    scored = rounds(Round.Status.SCORED)
    running = None if is_over else next(iter(rounds(Round.Status.RUNNING)), None)
    best = [row for row in state["standings"] if row["place"] <= PODIUM]
    return state | {
        "is_over": is_over,
        "coming": None if is_over else next(iter(rounds(Round.Status.COMING)), None),
        "running": running,
        "still_playing": running and sum(not table["finished"] for table in running["tables"]),
        "scored": scored,
        "podium": best if is_over and scored and len(best) <= FULLEST_PODIUM else [],
        "missing": max(0, state["entrants_needed"] - state["entrants"]),
    }
