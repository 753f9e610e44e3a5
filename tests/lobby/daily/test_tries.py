"""One try a day: its start, its end, and the end of the day."""

from datetime import date

import pytest
from django.core.exceptions import ValidationError
from rest_framework.test import APIClient

from game import services
from game.engine.deal import commitment_to
from game.engine.proof import unfairness
from game.models import Match, SharedDeals
from lobby.daily import days, tasks, tries
from lobby.daily.streaks import streak_of
from lobby.models import DailyDeal, DailyTry, Table
from lobby.monitoring import figures, reading
from ratings.accounts import lifecycle


def daily(who, query=""):
    return who.get(f"/api/daily/{query}").json()


def test_a_try_is_resumed_until_it_is_finished_and_deals_what_was_committed(four, begin, play_out):
    ayse = four[0]
    before = daily(APIClient())
    assert (before["date"], before["standings"]) == ("2027-03-10", [])
    assert before["ends_at"] == "2027-03-11T00:00:00+03:00"
    code = begin(ayse)
    assert begin(ayse) == code
    assert ayse.names(code) == ["Ayşe", "expert", "expert", "expert"]
    penalty = play_out(code)
    again = ayse.post("/api/daily/")
    assert (again.status_code, again.json()["code"]) == (409, "already_played")
    after = daily(ayse)
    assert after["standings"] == [{"username": "Ayşe", "penalty": penalty}]
    assert after["own"] == {"id": code, "state": "finished", "penalty": penalty, "place": 1}
    (record,) = ayse.get(f"/api/matches/{code}/hands/").json()
    assert unfairness(record) is None
    assert record["proof"]["commitment"] == commitment_to(after["secret"]) == before["commitment"]


def test_leaving_uses_the_try_up_and_shows_nothing(four, begin):
    ayse = four[0]
    code = begin(ayse)
    ayse.do("leave", code)
    assert ayse.post("/api/daily/").json()["code"] == "already_played"
    now = daily(ayse)
    assert (now["own"]["state"], now["standings"], now["secret"]) == ("left", [], None)
    assert ayse.get(f"/api/matches/{code}/hands/").json() == []
    assert "You left this hand" in ayse.get("/daily/").text
    assert ayse.get(f"/tables/{code}/").url == "/daily/2027-03-10/"


def test_the_lobby_shows_the_commitment_and_warns_when_it_is_late(four, calendar, begin):
    ayse, burak, *_ = four
    page, warning = APIClient().get("/").text, "The day is nearly over"
    assert f"<code>{daily(ayse)['commitment'][:8]}…" in page
    assert warning not in page
    begin(ayse)
    burak.do("leave", begin(burak))
    calendar.skip(hours=11, minutes=45)
    assert [warning in one.get("/").text for one in four] == [True, False, True, True]


def test_the_page_has_a_preview_and_a_replay_its_label(four, begin, play_out):
    assert '"og:title" content="Daily deal"' in APIClient().get("/daily/").text
    play_out(code := begin(four[0]))
    assert '"label": "Daily deal"' in four[0].get(f"/matches/{code}/hands/1/").text


def test_only_people_play(four, visitor, begin):
    assert APIClient().post("/api/daily/").status_code == 401
    refused = visitor("Robot", is_bot=True).post("/api/daily/")
    assert (refused.status_code, refused.json()["code"]) == (403, "people_only")
    assert not Match.objects.exists()
    begin(four[0])
    with pytest.raises(ValidationError):
        lifecycle.become_bot(four[0].player)


def test_it_takes_no_seat_and_is_no_running_table(four, visitor, begin):
    ayse, burak, *_ = four
    table = burak.open()
    codes = [begin(ayse), begin(burak)]
    assert (ayse.table, burak.table) == (None, table)
    assert ayse.post("/api/quick-play/").json()["id"] == table
    assert ayse.listed() == [table]
    assert begin(ayse) == codes[0]
    assert reading.read_all()[figures.TABLES_RUNNING] == {(): 0}
    listed = visitor("Patron", is_staff=True, is_superuser=True).get("/admin/lobby/table/").text
    assert [code in listed for code in (table, *codes)] == [True, False, False]


def test_a_link_starts_nothing_but_a_name_given_on_the_way_does(four, calendar, client):
    assert four[0].get("/daily/play/").url == "/daily/"
    assert not DailyTry.objects.exists()
    form = client.get("/daily/play/").url
    assert form == "/accounts/guest/?next=/daily/play/"
    arrival = client.post(form, {"name": "Gül"}, follow=True).redirect_chain[-1][0]
    assert arrival == Table.objects.get().get_absolute_url() == client.post("/daily/play/").url


def test_the_day_is_the_sites_and_a_server_that_loses_the_race_takes_the_winners_deal(
    db, calendar, monkeypatch
):
    calendar.skip(hours=11, minutes=59)
    first = days.deal_of()
    calendar.skip(minutes=1)  # It is 21:00 in UTC.
    second = days.deal_of()
    assert (first.date, second.date) == (date(2027, 3, 10), date(2027, 3, 11))
    assert first.deals.secrets != second.deals.secrets
    monkeypatch.setattr("django.db.models.QuerySet.first", lambda _: None)
    assert days.deal_of().deals == second.deals
    assert SharedDeals.objects.count() == 2


def test_after_days_of_downtime_tries_lapse_and_their_deals_are_shown(four, calendar, begin, score):
    ayse, burak, *_ = four
    resting, finished = begin(ayse), score(burak, 12)
    calendar.skip(days=1)
    begin(ayse)
    calendar.skip(days=3)
    current = begin(ayse)
    assert APIClient().get(f"/matches/{finished}/hands/1/").status_code == 403
    for _ in range(2):
        tasks.close_daily_deals()
    assert ayse.card(resting)["status"] == "void"
    assert [one.state for one in DailyTry.objects.filter(player=ayse.player).order_by("day")] == [
        *("lapsed", "lapsed", "playing")
    ]
    assert [one.deals.is_sealed for one in DailyDeal.objects.order_by("date")] == [0, 0, 1]
    past = daily(APIClient(), "?date=2027-03-10")
    assert (past["leader_match"], commitment_to(past["secret"])) == (finished, past["commitment"])
    assert APIClient().get(f"/matches/{finished}/hands/1/").status_code == 200
    assert begin(ayse) == current


def test_a_day_stays_sealed_while_a_try_cannot_be_ended(four, calendar, begin, monkeypatch):
    stuck, void = begin(four[0]), services.void_match
    calendar.skip(days=1)
    begin(four[0])
    calendar.skip(days=1)

    def failing(match):
        if match.pk == Match.objects.get(code=stuck).pk:
            raise OSError
        void(match)

    monkeypatch.setattr(services, "void_match", failing)
    tasks.close_daily_deals()
    assert [one.deals.is_sealed for one in DailyDeal.objects.order_by("date")] == [True, False]


def test_a_late_finish_counts_only_while_the_tiles_are_hidden(four, calendar, begin, play_out):
    ayse, burak, cem, _ = four
    code, deal = begin(ayse), days.deal_of()
    calendar.skip(hours=12)
    penalty = play_out(code)
    tasks.close_daily_deals()
    # Two requests that were let in just before midnight, and are stored only now.
    late = [tries._start(one.player, deal).code for one in (burak, cem)]
    play_out(late[0])
    tasks.close_daily_deals()
    assert daily(ayse, "?date=2027-03-10")["standings"] == [
        {"username": "Ayşe", "penalty": penalty}
    ]
    assert [daily(one, "?date=2027-03-10")["own"]["state"] for one in (burak, cem)] == [
        "lapsed"
    ] * 2


def test_a_clock_that_is_set_back_reopens_no_deal(four, calendar):
    days.deal_of()
    calendar.skip(days=1)
    tasks.close_daily_deals()
    days.deal_of()
    calendar.skip(days=-1)
    assert four[0].post("/api/daily/").json()["code"] == "deal_revealed"
    assert daily(four[0], "?date=2027-03-11")["code"] == "no_such_day"


@pytest.mark.parametrize(
    ("history", "streak"),
    [
        ("", (0, 0)),
        ("fff-ff", (2, 3)),
        ("ff-", (2, 2)),
        ("ffp", (2, 2)),
        ("ffl", (0, 2)),
        ("ff--", (0, 2)),
        ("flf", (1, 1)),
    ],
)
def test_a_streak_is_of_finished_days(history, streak):
    names, today = {"f": "finished", "p": "playing", "l": "left"}, date(2027, 3, 2)
    states = {today - days.DAY * ago: names[c] for ago, c in enumerate(history[::-1]) if c in names}
    assert streak_of(states, today) == streak


def test_tries_are_exported_and_go_with_the_account(four, calendar, begin, score):
    ayse = four[0]
    first = score(ayse, 31)
    calendar.skip(days=1)
    second = begin(ayse)
    exported = lifecycle.export(ayse.player)["daily_deals"]
    assert [(one["match"], one["state"], one["penalty"]) for one in exported] == [
        (first, "finished", 31),
        (second, "playing", None),
    ]
    lifecycle.delete_account(ayse.player)
    assert not DailyTry.objects.exists()
    assert Match.objects.get(code=second).status == "void"
