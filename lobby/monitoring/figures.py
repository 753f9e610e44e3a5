"""The figures, declared once. The staff page shows their words, and `/metrics` their names."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_noop


class Figure(NamedTuple):
    name: str  # after `mini101_`. With `server_` it is one process's, and otherwise the site's.
    words: str
    labels: tuple[str, ...] = ()


# Each figure's values by its labels' values. A figure that could not be read is missing.
Series = Mapping[tuple[str, ...], float]
Readings = dict[Figure, Series]

_DAY = ("days_ago",)
_WAIT = ("table", "days", "outcome")

ONLINE = Figure("people_online", gettext_noop("People online"))
PLAYING = Figure("people_playing", gettext_noop("People playing"))
WAITING = Figure("people_waiting", gettext_noop("People waiting"))
LONGEST_WAIT = Figure("longest_wait_seconds", gettext_noop("Longest wait at a public table"))
TABLES_WAITING = Figure("tables_waiting", gettext_noop("Waiting tables"))
TABLES_RUNNING = Figure("tables_running", gettext_noop("Running matches"))

ACCOUNTS = Figure("accounts", gettext_noop("All accounts"))
GUESTS = Figure("guests", gettext_noop("All guests"))
# By the fields of `SiteDay`.
DAILY = {
    "active": Figure("day_active_players", gettext_noop("Active players"), _DAY),
    "accounts": Figure("day_new_accounts", gettext_noop("New accounts"), _DAY),
    "guests": Figure("day_new_guests", gettext_noop("New guests"), _DAY),
    "guests_signed_up": Figure("day_guests_signed_up", gettext_noop("Guests who signed up"), _DAY),
    "back_next_day": Figure("day_back_next_day", gettext_noop("Back the next day"), _DAY),
    "back_in_week": Figure("day_back_in_week", gettext_noop("Back within a week"), _DAY),
}

WAITS = Figure("waits", gettext_noop("Waits"), _WAIT)
WAIT_MEDIAN = Figure("wait_median_seconds", gettext_noop("Median"), _WAIT)
WAIT_P90 = Figure("wait_p90_seconds", gettext_noop("90th percentile"), _WAIT)

REPORTS = Figure("open_reports", gettext_noop("Open reports"))
CASES = Figure("open_cases", gettext_noop("Open fair-play cases"))
PARKED = Figure("parked_matches", gettext_noop("Parked matches"))

PENDING = Figure("outbox_pending", gettext_noop("Pending"), ("outbox",))
OLDEST = Figure("outbox_oldest_seconds", gettext_noop("Oldest"), ("outbox",))
BROKER_TASKS = Figure("broker_tasks", gettext_noop("Tasks waiting for a worker"))
SERVER_TASKS = Figure("server_tasks", gettext_noop("Tasks waiting in this server"))

SERVERS = Figure("servers", gettext_noop("Servers"))
DATABASE_SIZE = Figure("database_bytes", gettext_noop("Size of the database"))
DISK_FREE = Figure("server_disk_free_bytes", gettext_noop("Free on the disk"))
DISK_SIZE = Figure("server_disk_bytes", gettext_noop("Size of the disk"))
READABLE = Figure("server_can_read", gettext_noop("Could be read"), ("source",))


def value(readings: Readings, figure: Figure, *labels: str) -> float | None:
    return readings.get(figure, {}).get(labels)
