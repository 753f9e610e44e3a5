"""Sign-ups, visits and returns."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lobby.directory.presence import store
from lobby.models import LastVisit, SiteDay
from lobby.monitoring import days
from lobby.monitoring.tasks import prune_figures
from ratings.accounts.guests.signing_up import sign_up
from ratings.accounts.lifecycle import delete_account, export
from ratings.models import Player

MONDAY = date(2027, 3, 1)


@pytest.fixture
def on_day(db, monkeypatch):
    def on_day(number):
        monkeypatch.setattr(days, "today", lambda: MONDAY + timedelta(number))

    on_day(0)
    return on_day


@pytest.fixture
def join(on_day, django_capture_on_commit_callbacks):
    def join(name, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return Player.objects.create_user(name, **fields)

    return join


def come(*players, server=1):
    store(server, [player.pk for player in players], [])


def totals(*names):
    rows = SiteDay.objects.order_by("day").values_list("day", *names)
    return {(day - MONDAY).days: tuple(rest) for day, *rest in rows}


def test_sign_ups_stay_as_they_happened(join, django_capture_on_commit_callbacks):
    join("Ayşe"), join("Robot", is_bot=True)
    staying, leaving = join("Gül", is_guest=True), join("Can", is_guest=True)
    with django_capture_on_commit_callbacks(execute=True):
        sign_up(staying, "Gül", "uzun bir şifre")
    delete_account(leaving)
    assert totals("accounts", "guests", "guests_signed_up", "active") == {0: (1, 2, 1, 3)}


def test_a_return_counts_once_for_the_day_of_joining(join, on_day):
    daily, late, too_late, never = (join(name) for name in ("Ayşe", "Burak", "Cem", "Derya"))
    come(daily, never)
    for number, players in {1: [daily], 2: [daily], 7: [daily, late], 8: [too_late]}.items():
        on_day(number)
        come(*players)
        come(*players, server=2)
    assert totals("active", "back_next_day", "back_in_week") == {
        0: (4, 1, 2),
        1: (1, 0, 0),
        2: (1, 0, 0),
        7: (2, 0, 0),
        8: (1, 0, 0),
    }


def test_a_player_of_an_earlier_release_is_active_but_no_newcomer(on_day):
    old, bot = Player.objects.create_user("Ayşe"), Player.objects.create_user("Robot", is_bot=True)
    for number in (0, 1):
        on_day(number)
        come(old, bot)
    assert totals("active", "accounts", "back_next_day") == {0: (1, 0, 0), 1: (1, 0, 0)}


def test_only_the_first_visit_of_a_day_writes(join, on_day):
    ayse = join("Ayşe")
    on_day(1)
    come(ayse)
    with CaptureQueriesContext(connection) as queries:
        days.count_visits([ayse.pk])
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_a_crowd_is_counted_in_few_queries(on_day, django_assert_max_num_queries):
    crowd = Player.objects.bulk_create(Player(username=f"p{n}", name_key=n) for n in range(1200))
    with django_assert_max_num_queries(30):
        days.count_visits([player.pk for player in crowd])
    assert totals("active") == {0: (1200,)}


def test_a_day_is_the_sites_and_not_the_readers(settings, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 1, 22, tzinfo=UTC))
    with timezone.override("America/New_York"):
        assert days.today() == date(2027, 3, 2)
    settings.TIME_ZONE = "Europe/Berlin"
    assert days.today() == date(2027, 3, 1)


def test_a_last_visit_is_exported_and_erased(join, on_day):
    ayse = join("Ayşe")
    assert export(ayse)["last_visit"] == {"day": MONDAY, "is_first": True}
    delete_account(ayse)
    on_day(1)
    come(ayse)
    assert not LastVisit.objects.exists()


@pytest.mark.parametrize(("later", "visits", "kept"), [(7, 1, 1), (8, 0, 1), (30, 0, 0)])
def test_pruning(join, on_day, later, visits, kept):
    join("Ayşe")
    on_day(later)
    prune_figures()
    assert (LastVisit.objects.count(), SiteDay.objects.count()) == (visits, kept)
