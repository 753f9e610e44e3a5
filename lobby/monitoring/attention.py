"""What among the figures calls for someone to act."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from lobby.monitoring import figures, limits
from lobby.monitoring.figures import Figure, Readings, value
from lobby.monitoring.models import Wait
from lobby.monitoring.outboxes import OUTBOXES


class Concern(NamedTuple):
    figure: Figure
    words: str
    is_fault: bool = False  # of the site itself, unlike work for staff


def concerns(readings: Readings) -> list[Concern]:
    return [*_faults(readings), *_work(readings)]


def _faults(readings: Readings) -> Iterator[Concern]:
    for source, words in {
        "database": _("The database failed, so some figures are missing."),
        "redis": _("Redis cannot be reached. Matches go on, but tasks wait until it is back."),
        "disk": _("The data folder cannot be read."),
    }.items():
        if value(readings, figures.READABLE, source) == 0:
            yield Concern(figures.READABLE, words, True)
    free = value(readings, figures.DISK_FREE)
    if free is not None and free < limits.LITTLE_DISK_BYTES:
        yield Concern(figures.DISK_FREE, _("The disk is nearly full."), True)
    if value(readings, figures.PARKED):
        yield Concern(figures.PARKED, _("A match is parked, since its log cannot be read."), True)
    for figure in figures.BROKER_TASKS, figures.SERVER_TASKS:
        if (value(readings, figure) or 0) > limits.MANY_TASKS:
            yield Concern(figure, _("Tasks are piling up."), True)
    for name, outbox in OUTBOXES.items():
        if (value(readings, figures.OLDEST, name) or 0) > limits.LATE_SECONDS:
            words = _("%(queue)s: the work is late.") % {"queue": _(outbox.words)}
            yield Concern(figures.OLDEST, words, True)


def _work(readings: Readings) -> Iterator[Concern]:
    if value(readings, figures.REPORTS):
        yield Concern(figures.REPORTS, _("Reports are waiting for staff."))
    if value(readings, figures.CASES):
        yield Concern(figures.CASES, _("Fair-play cases are waiting for staff."))
    if (value(readings, figures.LONGEST_WAIT) or 0) > limits.LONG_WAIT_SECONDS:
        yield Concern(figures.LONGEST_WAIT, _("Someone has long been waiting at a public table."))
    ended = {how: value(readings, figures.WAITS, "public", "1", how) or 0 for how in Wait.Outcome}
    total = sum(ended.values())
    if total >= limits.FEWEST_WAITS_TO_JUDGE and ended[Wait.Outcome.GAVE_UP] > total / 2:
        words = _("In the last 24 hours, most waits at a public table ended without a match.")
        yield Concern(figures.WAITS, words)
