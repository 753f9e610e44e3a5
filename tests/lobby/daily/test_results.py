"""The standings, and who sees what of a day."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from lobby.daily import api, days, limits, tasks
from lobby.models import DailyDeal
from ratings.accounts.suspension import set_suspended
from tests.support.daily import crowd


def daily(who, query=""):
    return who.get(f"/api/daily/{query}").json()


def names(answer):
    return [row["username"] for row in answer["standings"]]


def test_the_lowest_leads_and_equals_share_a_place(four, new_guest, score, monkeypatch):
    ayse, burak, cem, derya = four
    guest = new_guest()
    for who, penalty in (ayse, 202), (cem, 0), (burak, 0), (derya, -101), (guest, -202):
        score(who, penalty)
    assert names(daily(ayse)) == ["Derya", "Cem", "Burak", "Ayşe"]
    assert [daily(one)["own"]["place"] for one in (*four, guest)] == [4, 2, 2, 1, None]
    assert [tuple(band.values()) for band in daily(ayse)["spread"] if band["players"]] == [
        *((None, -1, 2), (0, 24, 2), (202, 202, 1))
    ]
    set_suspended(derya.player, True)
    assert (daily(ayse)["count"], daily(ayse)["own"]["place"]) == (3, 3)
    monkeypatch.setattr(api, "STANDINGS_A_PAGE", 2)
    assert [names(daily(ayse, f"?page={n}")) for n in (1, 2, 3)] == [["Cem", "Burak"], ["Ayşe"], []]


def test_a_guest_who_signs_up_keeps_the_result_and_the_streak(new_guest, calendar, score):
    guest = new_guest()
    score(guest, 40)
    calendar.skip(days=1)
    score(guest, 7)
    assert names(daily(guest)) == []
    assert "your place would be 1." in guest.get("/daily/").text
    form = {"username": "Gülay", "password1": "demlik-101-çay", "password2": "demlik-101-çay"}
    guest.client.post("/accounts/signup/", form, format="multipart")
    now = daily(guest)
    assert now["standings"] == [{"username": "Gülay", "penalty": 7}]
    assert now["streak"] == {"current": 2, "longest": 2}
    assert "2 days in a row." in guest.get("/").text


def test_until_the_day_ends_only_finishers_get_more_than_the_list(four, calendar, begin, score):
    ayse, playing, leaver, idle = four
    code = score(ayse, 15)
    begin(playing)
    leaver.do("leave", begin(leaver))
    DailyDeal.objects.update(expert_penalty=7654321)
    hidden = code, days.deal_of().deals.secrets[0], "7654321"
    others = playing, leaver, idle, APIClient()

    def seen(who, path):
        text = who.get(path).text
        assert "Ayşe" in text
        return [part in text for part in hidden]

    for path in "/daily/", "/daily/2027-03-10/", "/api/daily/":
        assert all(seen(ayse, path))
        assert not any(part for who in others for part in seen(who, path))
    line = re.search("<textarea[^>]*>(.*)</textarea>", ayse.get("/daily/").text, re.S)[1]
    assert line.splitlines() == [
        *(
            "mini101 · Daily deal · 10 March",
            "My penalty: 15 · My rank: 1/1",
            "http://testserver/daily/",
        )
    ]
    calendar.skip(days=1)
    past = "/daily/2027-03-10/", "/api/daily/?date=2027-03-10"
    assert not any(part for path in past for part in seen(playing, path))
    tasks.close_daily_deals()
    assert all(part for path in past for who in others for part in seen(who, path))
    assert "not finished in time" in playing.get(past[0]).text
    assert re.search(r'2027-03-10/">10 Mar.*Ayşe <b>15', idle.get("/daily/").text, re.S)


@pytest.mark.parametrize(
    "day", ["2027-03-09", "2027-03-11", "9999-12-31", "2027-02-30", "0", "dün"]
)
def test_another_day_is_never_dealt_on_request(four, calendar, day):
    assert four[0].get(f"/daily/{day}/").status_code == 404
    assert daily(four[0], f"?date={day}")["code"] in ("no_such_day", "invalid")
    assert not DailyDeal.objects.exists()


def test_the_page_warns_when_the_day_is_nearly_over(four, calendar):
    assert "nearly over" not in four[0].get("/daily/").text
    calendar.skip(hours=12, minutes=1 - limits.LATE_MINUTES)
    assert "nearly over" in four[0].get("/daily/").text


def test_a_crowd_costs_no_more_queries(four, calendar, score):
    def queries():
        with CaptureQueriesContext(connection) as made:
            pages = [four[0].get(path).text for path in ("/", "/api/daily/", "/daily/")]
        return sum("lobby_daily" in query["sql"] for query in made), pages[-1]

    score(four[0], 999)
    few, _ = queries()
    for ago in range(3):
        crowd(150, ago)
    many, page = queries()
    assert many == few
    assert page.count('class="medal') == limits.STANDINGS_SHOWN + 1
    assert "151<small> / 151" in page
