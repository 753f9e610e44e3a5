"""Reading the figures, each source by itself, so that one that is down hides no other."""

import logging
import shutil
from collections.abc import Callable, Mapping
from datetime import timedelta
from itertools import product

from celery import current_app
from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min, Q
from django.utils import timezone

from config.lib import site_time, tasks
from game.live.heartbeat import living_servers
from game.match.occasions import DAILY
from game.storage.models import Match
from lobby.chat.models import Report
from lobby.directory.census import Census
from lobby.monitoring import days, figures, waits
from lobby.monitoring.figures import Figure, Readings
from lobby.monitoring.limits import DAYS_KEPT, WAIT_WINDOWS
from lobby.monitoring.models import SiteDay, Wait
from lobby.monitoring.outboxes import OUTBOXES
from lobby.tables.models import Seat
from ratings.accounts.models import Player
from ratings.fair_play.models import Case

logger = logging.getLogger(__name__)


def read_all() -> Readings:
    readings = _plain({figures.SERVER_TASKS: tasks.backlog()})
    readable: dict[tuple[str, ...], float] = {
        ("database",): _try(readings, Error, _now, _people, _waits, _queues, _outboxes, _storage),
        ("disk",): _try(readings, OSError, _disk),
    }
    if settings.REDIS_URL:
        from redis import RedisError  # here, since an embedded server never needs its 20 MB

        readable["redis",] = _try(readings, RedisError, _broker)
    return readings | {figures.READABLE: readable}


def _try(readings: Readings, failure: type[Exception], *readers: Callable[[], Readings]) -> bool:
    """Stops at the first failure, since each further one could take seconds."""
    try:
        for read in readers:
            readings |= read()
    except failure as error:
        logger.warning("Some figures could not be read", exc_info=error)
        return False
    return True


def _plain(values: Mapping[Figure, float]) -> Readings:
    return {figure: {(): value} for figure, value in values.items()}


def _now() -> Readings:
    counts, now = Census().counts(), site_time.now()
    public = waits.waiting_now().filter(table__match__private=False)
    since = public.aggregate(first=Min("since"))["first"] or now
    # A private table can last with nobody at it.
    waiting = Seat.objects.filter(player__isnull=False, table__match__status=Match.Status.WAITING)
    # Not in `filter`, where SQLite would choose its index and so go through every match.
    real = Q(warm_up_of=None)
    running = Match.objects.filter(status=Match.Status.RUNNING).aggregate(
        # A daily deal may rest all day.
        going=Count("pk", filter=real & Q(parked_at=None) & ~Q(occasion=DAILY)),
        parked=Count("parked_at", filter=real),
    )
    return _plain(
        {
            figures.ONLINE: counts["people"],
            figures.PLAYING: counts["playing"],
            figures.WAITING: counts["waiting"],
            figures.LONGEST_WAIT: max(0, round(now - since)),
            figures.TABLES_WAITING: waiting.values("table").distinct().count(),
            figures.TABLES_RUNNING: running["going"],
            figures.PARKED: running["parked"],
        }
    )


def _people() -> Readings:
    people = Player.objects.filter(is_deleted=False, is_bot=False).aggregate(
        all=Count("pk"), guests=Count("pk", filter=Q(is_guest=True))
    )
    today, stored = days.today(), SiteDay.objects.in_bulk()
    rows = [stored.get(today - timedelta(ago)) or SiteDay() for ago in range(DAYS_KEPT)]
    return _plain(
        {figures.ACCOUNTS: people["all"] - people["guests"], figures.GUESTS: people["guests"]}
    ) | {
        figure: {(str(ago),): getattr(row, field) for ago, row in enumerate(rows)}
        for field, figure in figures.DAILY.items()
    }


def _waits() -> Readings:
    found: dict[tuple[str, ...], waits.Summary] = {
        (table, str(window), outcome): waits.summary(outcome, table == "private", window)
        for table, window, outcome in product(
            ("public", "private"), WAIT_WINDOWS, Wait.Outcome.values
        )
    }
    return {
        figures.WAITS: {key: one.people for key, one in found.items()},
        figures.WAIT_MEDIAN: {key: one.quantile(0.5) for key, one in found.items() if one.people},
        figures.WAIT_P90: {key: one.quantile(0.9) for key, one in found.items() if one.people},
    }


def _queues() -> Readings:
    return _plain(
        {
            figures.REPORTS: Report.objects.filter(handled=False).count(),
            figures.CASES: Case.objects.filter(status=Case.Status.OPEN).count(),
        }
    )


def _outboxes() -> Readings:
    found = {
        (name,): outbox.pending().aggregate(rows=Count("*"), first=Min(outbox.since))
        for name, outbox in OUTBOXES.items()
    }
    now = timezone.now()
    return {
        figures.PENDING: {key: one["rows"] for key, one in found.items()},
        figures.OLDEST: {
            key: max(0, round((now - (one["first"] or now)).total_seconds()))
            for key, one in found.items()
        },
    }


def _storage() -> Readings:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_database_size(current_database())"
            if connection.vendor == "postgresql"
            else "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        size = cursor.fetchone()[0]
    return _plain({figures.DATABASE_SIZE: size, figures.SERVERS: living_servers().count()})


def _disk() -> Readings:
    usage = shutil.disk_usage(settings.DATA_DIR)
    return _plain({figures.DISK_FREE: usage.free, figures.DISK_SIZE: usage.total})


def _broker() -> Readings:
    """Celery's own connection would keep trying while Redis is down."""
    from redis import Redis

    with Redis.from_url(settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"]) as client:
        waiting = client.llen(current_app.conf.task_default_queue)
    return _plain({figures.BROKER_TASKS: waiting})
