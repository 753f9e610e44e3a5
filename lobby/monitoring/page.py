"""`/staff/`: the figures for people, with names and the way to each queue."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.lib import site_time
from lobby.directory.presence import presences
from lobby.monitoring import charts, days, figures, limits, queues, waits
from lobby.monitoring.attention import concerns
from lobby.monitoring.figures import Figure, Readings, value
from lobby.monitoring.models import MAY_WATCH, Wait
from lobby.monitoring.outboxes import OUTBOXES
from lobby.monitoring.reading import read_all
from ratings.accounts.models import Player

_Row = dict[str, Any]

_WAIT_COLUMNS = figures.WAITS, figures.WAIT_MEDIAN, figures.WAIT_P90
_TILES = {
    "now": (
        *(figures.ONLINE, figures.PLAYING, figures.WAITING),
        *(figures.TABLES_RUNNING, figures.TABLES_WAITING, figures.LONGEST_WAIT),
    ),
    "queues": (figures.REPORTS, figures.CASES, figures.PARKED),
    "people": (figures.ACCOUNTS, figures.GUESTS),
    "tasks": (figures.BROKER_TASKS, figures.SERVER_TASKS),
    "storage": (figures.DISK_FREE, figures.DISK_SIZE, figures.DATABASE_SIZE, figures.SERVERS),
}


@require_safe
@never_cache
@login_required
def status_page(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_staff and request.user.has_perm(MAY_WATCH)):
        raise PermissionDenied
    readings, links = read_all(), queues.links_for(request)
    found = concerns(readings)
    flagged = {concern.figure for concern in found}

    def tile(figure: Figure) -> _Row:
        marks = {"link": links.get(figure), "is_flagged": figure in flagged}
        return {"figure": figure, "text": _text(readings, figure), **marks}

    context: _Row = {
        "read_at": timezone.now(),
        "concerns": [(concern, links.get(concern.figure)) for concern in found],
        "tiles": {
            group: [tile(f) for f in members if settings.REDIS_URL or f != figures.BROKER_TASKS]
            for group, members in _TILES.items()
        },
        "figures": figures,
    }
    if value(readings, figures.READABLE, "database"):
        context |= {
            **_names(readings, may_see_private=figures.TABLES_WAITING in links),
            **_days(readings),
            "wait_columns": _WAIT_COLUMNS,
            "waits": list(_waits(readings)),
            "outboxes": list(_outboxes(readings)),
        }
    return render(request, "lobby/status/page.html", context)


def _text(readings: Readings, figure: Figure, *labels: str) -> str:
    """A figure's name ends in its unit."""
    number = value(readings, figure, *labels)
    if number is None:
        return "–"
    if figure.name.endswith("_bytes"):
        return filesizeformat(number)
    return _duration(number) if figure.name.endswith("_seconds") else str(number)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return _("%(count)d s") % {"count": max(0, seconds)}
    if seconds < 100 * 60:
        return _("%(count)d min") % {"count": round(seconds / 60)}
    return _("%(count)d h") % {"count": round(seconds / 3600)}


def _names(readings: Readings, may_see_private: bool) -> _Row:
    people = Player.objects.filter(pk__in=presences().values("player"), is_bot=False)
    online = list(people.order_by("name_key")[: limits.NAMES_SHOWN])
    seats = waits.waiting_now().select_related("player", "table__match")[: limits.WAITERS_SHOWN]
    waiters = [
        {
            "player": seat.player,
            "wait": _duration(site_time.now() - waits.since(seat)),
            "kind": _("Private table")
            if (private := seat.table.match.private)
            else _("Public table"),
            "link": seat.table.get_absolute_url() if may_see_private or not private else None,
        }
        for seat in seats
    ]
    is_cut = len(online) == limits.NAMES_SHOWN
    more = max(0, readings[figures.ONLINE][()] - len(online)) if is_cut else 0
    return {"online": online, "more_online": more, "waiters": waiters}


def _days(readings: Readings) -> _Row:
    today = days.today()
    rows: list[_Row] = []
    for ago in range(limits.DAYS_KEPT):
        row: _Row = {field: readings[each][str(ago),] for field, each in figures.DAILY.items()}
        joined = row["accounts"] + row["guests"]
        rows.append(row | {"day": today - timedelta(ago), "ago": ago, "joined": joined})

    def chart(*fields: str) -> charts.Chart:
        return charts.bars(*([row[field] for row in reversed(rows)] for field in fields))

    def returns(field: str, within: int) -> _Row:
        """Of those whose time to come back is over."""
        joined, back = (sum(row[name] for row in rows[within + 1 :]) for name in ("joined", field))
        share = _("%(percent)d%%") % {"percent": round(100 * back / (joined or 1))}
        return {"figure": figures.DAILY[field], "joined": joined, "back": back, "share": share}

    return {
        "today": rows[0],
        "first_day": rows[-1]["day"],
        "days": [row for row in rows if row["active"] or row["joined"] or not row["ago"]],
        "return_days": limits.RETURN_DAYS,
        "active_chart": chart("active"),
        "joined_chart": chart("accounts", "guests"),
        "newcomers": [
            (figures.DAILY[field], sum(row[field] for row in rows))
            for field in ("accounts", "guests", "guests_signed_up")
        ],
        "day_columns": [one for field, one in figures.DAILY.items() if field != "guests_signed_up"],
        "zone": settings.TIME_ZONE,
        "returns": [returns("back_next_day", 1), returns("back_in_week", limits.RETURN_DAYS)],
    }


def _waits(readings: Readings) -> Iterator[tuple[str, list[tuple[str, list[str]]]]]:
    titles = {
        ("public", "1"): _("Public tables, last 24 hours"),
        ("public", "7"): _("Public tables, last 7 days"),
        ("private", "1"): _("Private tables, last 24 hours"),
        ("private", "7"): _("Private tables, last 7 days"),
    }
    for key, title in titles.items():
        if rows := [
            (str(words), [_text(readings, column, *key, outcome) for column in _WAIT_COLUMNS])
            for outcome, words in Wait.Outcome.choices
            if value(readings, figures.WAITS, *key, outcome)
        ]:
            yield title, rows


def _outboxes(readings: Readings) -> Iterator[_Row]:
    for name, outbox in OUTBOXES.items():
        pending, oldest = readings[figures.PENDING][name,], readings[figures.OLDEST][name,]
        yield {
            "words": outbox.words,
            "pending": pending,
            "oldest": _duration(oldest) if pending else "–",
            "is_flagged": oldest > limits.LATE_SECONDS,
        }
