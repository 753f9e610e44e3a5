"""The Top10 of the week and of the month."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from ratings.accounts.lifecycle import delete_account, export
from ratings.accounts.suspension import set_suspended
from ratings.ledger import outbox
from ratings.ledger import tasks as ledger
from ratings.ledger.rulings import rule
from ratings.models import Gain, Period, RatingChange
from ratings.statistics import tasks
from ratings.statistics.periods import span_of

# Half past midnight on Monday the 15th in Istanbul, and still Sunday in London.
MONDAY = datetime(2027, 3, 14, 21, 30, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """`clock(moment)` sets the time, which also dates new rows of the ledger."""
    settings.TIME_ZONE = "Europe/Istanbul"

    def clock(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
        field = RatingChange._meta.get_field("created_at")
        monkeypatch.setitem(vars(field), "_get_default", lambda: moment)

    clock(MONDAY)
    return clock


@pytest.fixture(params=["from the ledger", "kept", "filled in"])
def top(request, client, db):
    """`top(period)`, by each of the ways in which its gains can come about."""
    if request.param == "kept":
        tasks.keep_periods()

    def top(period):
        if request.param == "filled in":
            Period.objects.all().delete()
            tasks.keep_periods()
        rows = client.get(f"/api/top10/?period={period}").json()
        return [(row["place"], row["username"], row["gained"]) for row in rows]

    return top


def test_gains_are_net_with_flights_and_ties_share_a_place(top, four, play, client):
    play(four, totals=[1, 2, 3, 4])
    play(four, totals=[2, 1, 3, 4])
    outbox.record_flight(match="left", hands=3, partners=False, private=False, player=four[2].pk)
    assert top("week")[2] == (3, "ışık", -6)  # The flight is still pending.
    ledger.sweep()
    expected = [(1, "Ayşe", 8), (1, "İbrahim", 8), (3, "Can", -10), (4, "ışık", -16)]
    assert top("week") == top("month") == expected
    [first, *_] = client.get("/api/top10/?period=week").json()
    assert first == client.get("/api/top10/").json()[0] | {"gained": 8}

    client.force_login(four[2])
    beneath = client.get("/top10/?period=month").text.split('id="own-place"')[1]
    assert re.search(r">4</span>.*>ışık<.*>-16<", beneath, re.DOTALL)


def test_a_correction_counts_in_the_period_of_the_row_that_it_corrects(top, four, play, clock):
    clock(MONDAY - timedelta(hours=1))
    play(four, match="sunday")
    clock(MONDAY)
    assert top("week") == []
    play(four, totals=[4, 3, 2, 1], hands=3, match="monday")
    week = top("week")
    for kind, net in (("withdrawal", -3), ("restoration", 2), ("annulment", -3)):
        rule("sunday", kind)
        ledger.sweep()
        assert top("week") == week
        assert {name: gained for _, name, gained in top("month")}["Ayşe"] == net
    rule("monday", "annulment")
    ledger.sweep()
    assert top("week") == top("month") == []


def test_suspended_and_deleted_players_are_off_the_lists(top, four, play):
    play(four)
    set_suspended(four[0], True)
    delete_account(four[1])
    assert top("week") == [(1, "ışık", -3), (2, "Can", -5)]
    set_suspended(four[0], False)
    assert top("month")[0] == (1, "Ayşe", 5)
    assert not Gain.objects.filter(player=four[1]).exists()


def test_the_host_may_change_the_time_zone_and_change_it_back(top, four, play, clock, settings):
    clock(MONDAY - timedelta(hours=1))
    play(four)
    clock(MONDAY)
    settings.TIME_ZONE = "Europe/London"
    play(four)
    assert top("week")[0] == (1, "Ayşe", 10)
    settings.TIME_ZONE = "Europe/Istanbul"
    assert top("week")[0] == (1, "Ayşe", 5)


def test_a_new_week_is_ready_when_it_begins_and_an_old_one_is_dropped(four, play, clock):
    tasks.keep_periods()
    play(four)
    clock(MONDAY + timedelta(days=7, hours=1))
    play(four, hands=3)
    assert sorted(gain["gained"] for gain in export(four[0])["gains"]) == [3, 5, 8]
    tasks.keep_periods()
    assert sorted(gain["gained"] for gain in export(four[0])["gains"]) == [3, 8]
    assert Period.objects.count() == 4


def test_filling_in_goes_on_where_it_stopped(four, play, monkeypatch):
    play(four)
    monkeypatch.setattr(tasks, "PLAYERS_A_STEP", 3)
    monkeypatch.setattr(tasks, "MOST_SECONDS", -1)
    tasks.keep_periods()
    week = Period.objects.get()
    assert (week.is_filled, week.gains.count()) == (False, 3)
    play(four)
    tasks.keep_periods()
    assert sorted(week.gains.values_list("gained", flat=True)) == [-10, -6, 6, 10]


@pytest.mark.parametrize(
    ("zone", "period", "moment", "start", "hours"),
    [
        ("Europe/Istanbul", "week", "2027-01-01T12:00Z", "2026-12-27T21:00Z", 168),
        ("Europe/Istanbul", "month", "2026-12-31T21:00Z", "2026-12-31T21:00Z", 31 * 24),
        ("Europe/Istanbul", "month", "2028-02-29T20:59Z", "2028-01-31T21:00Z", 29 * 24),
        ("Europe/Berlin", "week", "2027-03-28T12:00Z", "2027-03-21T23:00Z", 167),
    ],
)
def test_periods_follow_the_sites_calendar(settings, zone, period, moment, start, hours):
    settings.TIME_ZONE = zone
    start = datetime.fromisoformat(start)
    assert span_of(period, datetime.fromisoformat(moment)) == (
        start,
        start + timedelta(hours=hours),
    )


@pytest.mark.parametrize("period", ["year", "", "WEEK", "all"])
def test_a_wrong_period_is_refused_with_the_right_ones(client, db, period):
    answer = client.get("/api/top10/", {"period": period})
    assert (answer.status_code, answer.json()["field"]) == (400, "period")
    assert "week, month" in answer.json()["message"]
    page = client.get("/top10/", {"period": period})
    assert (page.status_code, "“week”" in page.text) == (400, True)
