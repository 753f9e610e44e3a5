"""The staff's page of the site's status."""

import html
import re
import shutil
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.lib import site_time
from game.models import Match
from lobby.chat import moderation
from lobby.models import Seat, SiteDay, Table, Wait
from lobby.monitoring import charts, days, limits
from ratings.fair_play.models import Case
from ratings.models import RatingChange
from tests.lobby.chat.test_chat import say

WATCH = "view_site_status"


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def part(page, name):
    return re.search(rf'<(\w+)[^>]* id="{name}".*?</\1>', page, re.DOTALL)[0]


def tiles(page):
    return dict(re.findall(r'<div id="(\w+)"[^>]*>\s*<dt>.*</dt>\s*<dd>(.*)</dd>', page))


@pytest.fixture
def troubled(four, running_table, visitor, come_online):
    """A site with one of everything that calls for attention."""
    table, (ayse, burak, *_) = Table.objects.get().pk, four
    moderation.report(table, ayse.player.pk, say(table, burak, "Çaycılar"))
    Match.objects.update(parked_at=timezone.now())
    terms = {"match": running_table, "hands": 3, "partners": False, "private": False, "points": 3}
    long_ago = timezone.now() - timedelta(hours=2)
    RatingChange.objects.create(player=ayse.player, created_at=long_ago, **terms)
    Case.objects.create(player=ayse.player, ground="signs")
    Case.objects.create(player=ayse.player, ground="signs", status="closed")
    waiter = visitor("Ece")
    waiter.open()
    Seat.objects.update(taken_at=F("taken_at") - 1200)
    come_online(*four, waiter)
    ended = {"private": False, "outcome": "gave_up", "ended_at": site_time.now()}
    Wait.objects.bulk_create(Wait(seconds=60 * n, **ended) for n in range(1, 6))


def test_it_needs_staff_with_its_own_permission(client, staff, visitor):
    assert client.get("/staff/").url == "/accounts/login/?next=/staff/"
    for refused in staff("view_table", name="Ali"), staff(WATCH, name="Can", is_staff=False):
        assert refused.get("/staff/").status_code == 403
        assert 'href="/staff/"' not in refused.get("/top10/").text + refused.get("/admin/").text
    for admitted in staff(WATCH), visitor("Ece", is_staff=True, is_superuser=True):
        answer = admitted.get("/staff/")
        assert (answer.status_code, "no-store" in answer["Cache-Control"]) == (200, True)
        assert all('href="/staff/"' in admitted.get(path).text for path in ("/top10/", "/admin/"))


def test_a_group_can_be_given_the_permission(visitor):
    page = visitor("Ece", is_staff=True, is_superuser=True).get("/admin/auth/group/add/").text
    offered = re.search(f'value="{Permission.objects.get(codename=WATCH).pk}"[^>]*>([^<]*)', page)
    assert offered[1].strip() == "Lobi | site durumu | görebilir"


def test_a_new_site_needs_no_attention(staff):
    page = staff(WATCH).get("/staff/").text
    assert words(part(page, "concerns")) == "Nothing needs attention."
    assert (tiles(page)["people_online"], tiles(page)["accounts"]) == ("0", "1")


def test_it_counts_and_flags(troubled, staff, monkeypatch):
    monkeypatch.setattr(limits, "LITTLE_DISK_BYTES", shutil.disk_usage("/").total * 1000)
    page = staff(WATCH).get("/staff/").text
    assert tiles(page).items() >= {
        *(("people_online", "5"), ("people_playing", "4"), ("people_waiting", "1")),
        *(("tables_waiting", "1"), ("tables_running", "0"), ("longest_wait_seconds", "20 min")),
        *(("open_reports", "1"), ("parked_matches", "1"), ("open_cases", "1"), ("servers", "1")),
    }
    assert words(part(page, "online")) == "Who is online Ayşe Burak Cem Derya Ece"
    assert "Left without playing 5 3 min 5 min" in words(part(page, "waits"))
    assert "Rating changes 1 2 h" in words(part(page, "outboxes"))
    for sign in (
        "disk",
        "parked",
        "Rating changes",
        "Reports",
        "cases",
        "long been waiting",
        "most waits",
    ):
        assert sign in part(page, "concerns")


def test_it_links_only_to_the_queues_that_the_reader_may_open(troubled, staff, visitor):
    def links(reader):
        found = re.findall(r'href="(/admin/\w[^"]*)"', reader.get("/staff/").text)
        return set(map(html.unescape, found))

    assert links(staff(WATCH, "view_report")) == {"/admin/lobby/report/?handled__exact=0"}
    boss = visitor("Veli", is_staff=True, is_superuser=True)
    rows = {link: boss.get(link).context["cl"].result_count for link in links(boss)}
    assert rows["/admin/lobby/report/?handled__exact=0"] == 1
    assert rows["/admin/ratings/case/?status__exact=open"] == 1
    assert rows["/admin/game/match/?status__exact=running&parked_at__isempty=0"] == 1


def test_a_private_tables_code_is_for_those_who_may_view_tables(four, staff, come_online):
    private, public = four[0].open(private=True), four[1].open()
    four[2].open()  # and is not online
    come_online(*four[:2])
    page = staff(WATCH).get("/staff/").text
    assert (private in page, public in page) == (False, True)
    waiters = words(part(page, "waiters"))
    assert re.fullmatch(
        r"Waiting longest Ayşe Private table \d+ s Burak Public table \d+ s", waiters
    )
    assert private in staff(WATCH, "view_table", name="Ali").get("/staff/").text


def test_shares_are_of_those_whose_time_to_come_back_is_over(staff):
    for ago, next_day, in_week in (1, 1, 1), (2, 5, 6), (7, 3, 4), (8, 1, 7):
        back = {"back_next_day": next_day, "back_in_week": in_week}
        SiteDay.objects.create(day=days.today() - timedelta(ago), accounts=6, guests=4, **back)
    shown = words(part(staff(WATCH).get("/staff/").text, "returns"))
    assert "Back the next day 30% 9 / 30 Back within a week 70% 7 / 10" in shown
    assert re.search(r"6 4 1\+ 1\+ .* 6 4 5 6\+ .* 6 4 3 4\+ .* 6 4 1 7 ", shown)


def test_bars_are_stacked_to_the_highest_day():
    chart = charts.bars([0, 3, 1], [0, 1, 0])
    assert chart == (4, 30, ["M11 100v-75h8v75zM21 100v-25h8v25z", "M11 25v-25h8v25z"])


def test_names_are_bounded_and_cost_no_further_query(visitor, staff, come_online, monkeypatch):
    monkeypatch.setattr(limits, "NAMES_SHOWN", 3)
    reader, counts = staff(WATCH), []
    for names in ["Ali"], ["Can", "Ece", "Gül", "Naz"]:
        for waiter in map(visitor, names):
            waiter.open()
            come_online(waiter)
        reader.get("/staff/")
        with CaptureQueriesContext(connection) as queries:
            page = reader.get("/staff/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert words(part(page, "online")) == "Who is online Ali Can Ece and 2 more"


def test_in_turkish_it_shows_no_english(troubled, staff):
    reader, texts = staff(WATCH), []
    for language in "tr", "en":
        reader.client.cookies["django_language"] = language
        texts.append(
            set(re.findall(r"[^\W\d]{3,}", words(part(reader.get("/staff/").text, "content"))))
        )
    same = {"Ayşe", "Burak", "Cem", "Derya", "Ece", "Site", "Disk", "UTC", "Europe", "Istanbul"}
    assert texts[0] & texts[1] <= same | {"Mar", "May"}


def test_a_table_that_cannot_be_read_is_said_and_hides_no_other_source(staff):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE lobby_wait")
    page = staff(WATCH).get("/staff/").text
    assert "The database failed" in part(page, "concerns")
    assert (tiles(page)["open_reports"], tiles(page)["server_disk_bytes"][-1]) == ("–", "B")
