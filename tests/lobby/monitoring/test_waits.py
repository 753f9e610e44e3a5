"""How long people wait for a table."""

import pytest
from django.db import connection
from django.db.models import F

from config.lib import site_time
from game.match.options import MatchOptions
from lobby.models import Seat, Table, Wait
from lobby.monitoring import waits
from lobby.monitoring.tasks import prune_figures
from lobby.tables import seating
from lobby.tables.arranging import arrange_table


@pytest.fixture
def recorded(db, django_capture_on_commit_callbacks):
    """`recorded(change)` gives the waits so far, in whole ten minutes, once that has committed."""

    def recorded(change):
        with django_capture_on_commit_callbacks(execute=True):
            change()
        return sorted((wait.outcome, wait.seconds // 600) for wait in Wait.objects.all())

    return recorded


def ten_minutes_pass():
    earlier = {name: F(name) - 600 for name in ("taken_at", "waiting_since")}
    Seat.objects.update(**earlier)


def test_each_waits_from_sitting_down_to_the_start(four, recorded):
    code = four[0].open(friendly=True)
    for other in four[1:]:
        ten_minutes_pass()
        other.do("sit", code)
    assert recorded(lambda: four[0].do("start", code)) == [("people", n) for n in range(4)]
    assert len(recorded(lambda: four[1].do("leave", code))) == 4


def test_settling_for_bots_is_told_apart_and_a_bot_account_never_waits(four, visitor, recorded):
    code = four[0].open()
    visitor("Robot", is_bot=True).do("sit", code)
    ten_minutes_pass()
    assert recorded(lambda: four[0].do("start-with-bots", code)) == [("bots", 1)]


def test_a_start_with_three_bots_is_a_wait_only_if_they_came_late(four, recorded):
    ayse, burak, *_ = four
    practice, alone = ayse.post("/api/practice/").json()["id"], burak.open()
    ten_minutes_pass()
    assert recorded(lambda: ayse.attempt("start", practice)) == []
    assert Table.objects.get(match__code=practice).is_running
    assert recorded(lambda: burak.do("start-with-bots", alone)) == [("bots", 1)]


def test_an_arranged_table_is_no_wait(four, recorded):
    players = [each.player for each in four]
    assert recorded(lambda: arrange_table(players, MatchOptions.of({"hands": 3}), "cup")) == []


def test_leaving_is_giving_up_also_when_the_table_goes_too(four, recorded):
    code = four[0].open()
    ten_minutes_pass()
    assert recorded(lambda: four[0].do("leave", code)) == [("gave_up", 1)]
    assert not Table.objects.exists()


def test_closing_a_table_ends_every_wait_at_it_once(four, recorded):
    code = four[0].open(private=True)
    ten_minutes_pass()
    four[1].do("sit", code)
    assert recorded(lambda: four[0].do("close", code)) == [("gave_up", 0), ("gave_up", 1)]
    assert all(wait.private for wait in Wait.objects.all())


def test_whoever_closed_the_page_waited_until_their_last_sign_of_life(four, recorded):
    four[0].open()
    Seat.objects.update(taken_at=site_time.now() - 1900, seen_at=site_time.now() - 1200)
    assert recorded(lambda: seating.unseat(Table.objects.get(), 0, "idle")) == [("gave_up", 1)]


def test_a_wait_goes_on_at_the_table_that_one_moves_to(four, recorded):
    ayse, burak, *_ = four
    ayse.open()
    ten_minutes_pass()
    other = burak.open()
    assert recorded(lambda: ayse.do("move-here", other)) == []
    ten_minutes_pass()
    assert recorded(lambda: ayse.do("leave", other)) == [("gave_up", 2)]


def test_a_wait_that_cannot_be_stored_stops_neither_a_start_nor_a_leaving(
    four, full_table, visitor, django_capture_on_commit_callbacks, caplog
):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE lobby_wait")
    alone = visitor("Ece")
    with django_capture_on_commit_callbacks(execute=True):
        four[0].do("start", full_table)
        alone.do("leave", alone.open())
    assert Table.objects.get().is_running
    assert "A wait was not recorded" in caplog.text


def test_quantiles_come_from_the_latest_and_the_count_from_all(db, monkeypatch):
    now = site_time.now()
    ages = {seconds: seconds for seconds in range(1, 21)} | {500: 2 * 86400, 900: 8 * 86400}
    Wait.objects.bulk_create(
        Wait(private=False, outcome="people", ended_at=now - age, seconds=seconds)
        for seconds, age in ages.items()
    )
    day = waits.summary("people", False, 1)
    assert (day.people, day.quantile(0.5), day.quantile(0.9)) == (20, 10, 18)
    assert waits.summary("people", True, 7).people == 0
    monkeypatch.setattr(waits, "WAITS_SAMPLED", 3)
    assert waits.summary("people", False, 7) == (21, [1, 2, 3])
    prune_figures()
    assert Wait.objects.count() == 21
