"""A tournament as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo

from django.utils import timezone

from lobby.tournaments.models import Tournament

LINE_OCTETS = 75
# A guess, for the entry's length.
MINUTES_A_HAND = 8
ZONE_DAYS = 3 * 365
_LOCAL = "%Y%m%dT%H%M%S"
_DAY, _STEP = timedelta(days=1), timedelta(minutes=15)


def calendar_of(tournament: Tournament, uid: str, link: str, terms: str) -> bytes:
    """A weekly one repeats by the site's zone, as the series itself does."""
    assert tournament.starts_at
    starts_at, rounds = tournament.starts_at, tournament.round_count
    minutes = rounds * tournament.options.hands * MINUTES_A_HAND
    minutes += (rounds - 1) * tournament.break_seconds // 60
    zones, when = [], [f"DTSTART:{_utc(starts_at)}"]
    if tournament.weekly_from:
        zone = timezone.get_default_timezone()
        zones = list(_zone(zone, starts_at))
        when = [f"DTSTART;TZID={zone}:{starts_at.astimezone(zone):{_LOCAL}}", "RRULE:FREQ=WEEKLY"]
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//mini101//tournaments//EN"),
        *zones,
        "BEGIN:VEVENT",
        f"UID:{_text(uid)}",
        f"DTSTAMP:{_utc(tournament.created_at)}",
        *when,
        f"DURATION:PT{minutes}M",
        f"SUMMARY:{_text(tournament.name)}",
        "DESCRIPTION:" + _text(f"{terms}\n{link}"),
        f"URL:{link}",
        *("END:VEVENT", "END:VCALENDAR"),
    ]
    return b"".join(map(_folded, lines))


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):{_LOCAL}}Z"


def _text(text: str) -> str:
    escaped = "\\n".join(re.sub(r"[\\;,]", r"\\\g<0>", text).splitlines())
    return re.sub(r"[\x00-\x1f\x7f]", " ", escaped)


def _folded(line: str) -> bytes:
    """Between characters, never within one."""
    rows = [b""]
    for octets in map(str.encode, line):
        if len(rows[-1]) + len(octets) > LINE_OCTETS:
            rows.append(b" ")
        rows[-1] += octets
    return b"\r\n".join([*rows, b""])


def _zone(zone: tzinfo, since: datetime) -> Iterator[str]:
    """Its changes of offset in the coming years, for a calendar that does not know it by name."""

    def offset(moment: datetime) -> timedelta | None:
        return moment.astimezone(zone).utcoffset()

    def observance(before: datetime, at: datetime) -> Iterator[str]:
        old, new = before.astimezone(zone), at.astimezone(zone)
        kind = "DAYLIGHT" if new.dst() else "STANDARD"
        yield f"BEGIN:{kind}"
        yield f"DTSTART:{at + (offset(before) or timedelta()):{_LOCAL}}"
        yield from (f"TZOFFSETFROM:{old:%z}", f"TZOFFSETTO:{new:%z}", f"END:{kind}")

    first = since.astimezone(UTC).replace(minute=0, second=0, microsecond=0) - _DAY
    yield from ("BEGIN:VTIMEZONE", f"TZID:{zone}", *observance(first, first))
    for day in (first + _DAY * count for count in range(ZONE_DAYS)):
        if offset(day) != offset(day + _DAY):
            steps = (day + _STEP * count for count in range(_DAY // _STEP + 1))
            yield from observance(day, next(at for at in steps if offset(at) != offset(day)))
    yield "END:VTIMEZONE"
