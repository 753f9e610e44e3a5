"""What the pages of tournaments say, and to whom."""

import json
import re
from fractions import Fraction
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from game.models import SharedDeals
from lobby.clubs.models import Club, Membership
from lobby.clubs.signals import sections_sought
from lobby.friends.changes import block
from lobby.models import Tournament
from lobby.tournaments import scoring
from lobby.tournaments.pages import following, snapshots
from lobby.tournaments.pages.comparison import compare
from lobby.tournaments.pages.words import figure, signed
from tests.lobby.tournaments.running import Running, in_minutes, notices, play_out, sweep
from tests.lobby.tournaments.staging import stage_round

PAGES = ("", "screen/", "rounds/1/", "rounds/1/?table=2&seat=1&hand=1")


@pytest.fixture(autouse=True)
def _always_fresh(monkeypatch):
    monkeypatch.setattr(snapshots, "LONGEST_SECONDS", 0)


@pytest.fixture
def eight(four, visitor):
    return [*four, *map(visitor, ("Ece", "Fuat", "Gizem", "Halil"))]


@pytest.fixture
def stranger():
    return Client()


def page_of(made, rest=""):
    return f"/tournaments/{made.code}/{rest}"


def listed(reader):
    sections = re.findall(r'(?s)<section class="panel" id="(\w+)">(.*?)</section>', reader.text)
    return {name: re.findall(r"/tournaments/(\w+)/", html) for name, html in sections}


def test_the_list_has_ones_own_and_the_public_ones_by_stage(eight, stranger):
    ayse, burak, cem, derya, ece, fuat, *_ = eight
    by_link, coming = Running(ayse), Running(burak, public=True)
    over = Running(burak, [ayse, cem], public=True, rounds=1).start().play_round()
    running = Running(derya, [ece, fuat], public=True).start()
    never_played = Running(burak, public=True)
    never_played.do(burak, "end")

    public = {"coming": [coming.code], "running": [running.code]}
    assert listed(stranger.get("/tournaments/")) == public | {"finished": [over.code]}
    assert listed(ayse.get("/tournaments/")) == public | {"own": [by_link.code, over.code]}


def test_names_stay_text_on_every_page(eight):
    made = Running(eight[0], eight, name='<img src=x> "{name}"', duplicate=True, public=True)
    made.start().play_round()
    for path in "/tournaments/", *(page_of(made, rest) for rest in PAGES):
        answer = eight[0].get(path)
        assert (answer.status_code, "<img src=x" in answer.text) == (200, False), path


def test_no_page_changes_when_a_table_of_a_sealed_round_ends(eight, stranger):
    made = Running(eight[0], eight, duplicate=True)
    for commitment in SharedDeals.objects.get().commitments:
        assert commitment in stranger.get(page_of(made)).text
    first, second = made.start().tables
    rival = next(one for one in eight if one.table == second)

    def seen():
        texts = [who.get(page_of(made, rest)).text for who in (stranger, rival) for rest in PAGES]
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text) for text in texts]

    before = seen()
    play_out(first)
    sweep()
    assert seen() == before
    assert not any(first in text or 'id="comparison"' in text for text in before)

    play_out(second)
    sweep()
    assert f"/matches/{first}/hands/1/?seat=" in rival.get(page_of(made, "rounds/1/")).text


@pytest.mark.parametrize("partners", [False, True])
def test_a_comparisons_arithmetic_gives_the_rounds_points(partners):
    chance = Random(1)
    sheets = {
        table: [[chance.randrange(-101, 203) for _ in range(4)] for _ in range(hands)]
        for table, hands in enumerate([3, 2, 2, 1, 0], start=1)
    }
    scores = scoring.duplicate_round(list(sheets.values()), partners)
    for table in sheets:
        for seat in range(4):
            hands = compare(sheets, table, seat, partners)
            compared = [hand for hand in hands if hand.others]
            gains = [Fraction(h.total_elsewhere, h.others) - h.own.penalty for h in compared]
            assert gains == [hand.mean_elsewhere - hand.own.penalty for hand in compared]
            assert sum(gains) == scores[table - 1][seat].points
            assert all(hand.everywhere[hand.place - 1][1] == hand.own.penalty for hand in hands)


def test_a_round_page_shows_the_readers_seat_and_refuses_what_does_not_exist(four, stranger):
    made = Running(four[0], four, duplicate=True, hands=3)
    stage_round(made.code, 22)
    own = four[1].get(page_of(made, "rounds/1/?hand=3"))
    assert own.context["names"] == ["Burak"]
    assert 'id="comparison"' in own.text
    assert float(own.context["points"]) == made.row(four[1])["points"]
    assert own.text.count("/hands/3/?seat=") == 6
    assert 'id="comparison"' not in stranger.get(page_of(made, "rounds/1/")).text
    for rest in "0/", "3/", "1/?table=7", "1/?table=x", "1/?table=1&seat=4":
        assert stranger.get(page_of(made, f"rounds/{rest}")).status_code in (400, 404), rest


def open_page_of(made, reader=None, has=()):
    pk = Tournament.objects.get(code=made.code).pk
    return following.Page(pk, reader and reader.player.pk, "en", False, has)


def told(*pages):
    news = dict(following.news_for(pages))
    return [set(news[page]["parts"]) if page in news else None for page in pages]


def test_an_open_page_is_sent_only_the_parts_that_changed(four, stranger):
    ayse, burak, cem, _ = four
    made = Running(ayse, [ayse, burak], partners=True)
    stranger.cookies["django_language"] = "en"
    has = re.findall(r'data-stamp="(\w+)"', stranger.get(page_of(made)).text)
    pages = open_page_of(made, has=has), open_page_of(made, ayse), open_page_of(made, burak)
    assert told(*pages)[0] == set()
    assert told(*pages) == [None] * 3
    made.do(cem, "join", partner=burak.name)
    shared = {"status", "standings"}
    assert told(*pages) == [shared, shared | {"maker"}, shared | {"own"}]
    made.do(cem, "leave")
    assert told(*pages) == [shared, shared | {"maker"}, shared | {"own"}]


def test_open_pages_hear_nothing_of_the_end_of_a_sealed_table(eight):
    made = Running(eight[0], eight, duplicate=True).start()
    first = made.tables[0]
    pages = {one.table == first: open_page_of(made, one) for one in eight}
    watching = open_page_of(made), pages[False], pages[True]
    told(*watching)
    play_out(first)
    sweep()
    assert told(*watching) == [None, None, {"own"}]


def test_a_crowd_costs_no_more_queries_than_one_page_and_is_served_in_turns(
    eight, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(following, "OWN_PARTS_AT_A_TIME", 5)
    made = Running(eight[0], eight)
    pages = [open_page_of(made, one) for one in eight]
    assert ["own" in parts for parts in told(*pages)] == [True] * 5 + [False] * 3
    assert told(*pages) == [None] * 5 + [{"own", "maker"}] * 3
    with CaptureQueriesContext(connection) as alone:
        told(pages[0])
    with django_assert_max_num_queries(len(alone)):
        told(*pages)


def test_an_open_page_is_told_no_more_once_its_reader_has_left_the_club(four):
    club = Club.objects.create(name="Kahve")
    Membership.objects.bulk_create(Membership(club=club, player=one.player) for one in four)
    made = Running(four[0], club=club.code)
    page = open_page_of(made, four[1])
    told(page)
    Membership.objects.filter(player=four[1].player).delete()
    made.do(four[2], "join")
    assert following.news_for([page]) == [(page, None)]


def test_a_link_alone_enters_nobody(four):
    made = Running(four[0])
    assert four[1].get(page_of(made, "enter/")).url == page_of(made)
    assert made.state["entrants"] == 0


def test_a_clubs_tournament_is_on_its_page_and_on_no_page_for_outsiders(four, stranger, rf):
    ayse, _, _, outsider = four
    club = Club.objects.create(name="Kahve")
    Membership.objects.create(club=club, player=ayse.player)
    made = Running(ayse, club=club.code, starts_at=in_minutes(60))
    for rest in *PAGES, "enter/", "latest/", "qr.svg", "calendar.ics":
        assert ayse.get(page_of(made, rest)).status_code < 400
        for who in outsider, stranger:
            answer = who.get(page_of(made, rest))
            assert (answer.status_code, "Cuma" in answer.text) == (404, False), rest
    assert f'"club:{club.code}" selected' in ayse.get(f"/tournaments/new/?club={club.code}").text
    assert outsider.get(f"/tournaments/new/?club={club.code}").status_code == 404
    request = rf.get("/")
    request.user = ayse.player
    assert page_of(made) in str(sections_sought.send(Club, request=request, club=club))


def test_a_table_leads_back_but_gives_no_unlisted_link_away(eight, stranger):
    made = Running(eight[0], eight, duplicate=True).start()
    player = eight[1]
    other = next(code for code in made.tables if code != player.table)
    html = player.get(f"/tables/{player.table}/").text
    options = json.loads(re.search(r'id="table-options"[^>]*>(.*?)</script>', html)[1])
    assert (options["label"], options["exit"]["path"]) == ("Tur 1/2", page_of(made))

    for path in f"/tables/{other}/", f"/matches/{other}/", f"/matches/{other}/hands/1/":
        entrants, strangers = player.get(path), stranger.get(path)
        assert (entrants.status_code, entrants.context["way_out"]["url"]) == (403, page_of(made))
        assert (strangers.context["way_out"]["url"], made.code in strangers.text) == (
            "/tournaments/",
            False,
        )


def test_a_sealed_daily_deal_leads_to_the_day(four, stranger):
    code = four[0].post("/api/daily/").json()["id"]
    answer = stranger.get(f"/tables/{code}/")
    assert (answer.status_code, answer.context["way_out"]["url"]) == (403, "/daily/")


def test_someone_who_was_absent_is_offered_the_way_back(four):
    made = Running(four[0], four).start().play_round(absent=four[3:])
    assert "Yeniden katıl" in four[3].get(page_of(made)).text
    assert "Yeniden katıl" not in four[2].get(page_of(made)).text


def test_a_visitor_or_a_guest_needs_an_account_to_make_one(stranger, new_guest):
    assert stranger.get("/tournaments/new/").url == "/accounts/signup/?next=/tournaments/new/"
    assert "signup/?next=/tournaments/new/" in new_guest().get("/tournaments/new/").text


def test_points_have_a_sign_and_the_languages_decimal_mark():
    with translation.override("tr"):
        shown = list(map(signed, [Fraction(1, 3), -2.5, 100, 0, -0.001]))
    assert shown == ["+0,33", "\N{MINUS SIGN}2,5", "+100", "0", "0"]


def test_a_television_has_nothing_of_whoever_is_logged_in(four):
    made = Running(four[0], four).start()
    assert "notices/page.js" in four[0].get(page_of(made)).text
    for path in page_of(made, "screen/"), "/tournaments/gone/screen/":
        html = four[0].get(path).text
        assert ("notices/page.js" in html, four[0].table in html) == (False, False)
        assert "notices/announcement.js" in html


def test_the_final_standings_have_only_those_with_a_scored_round(eight):
    ayse, late = eight[0], eight[4]
    made = Running(ayse, eight[:4]).start().play_round()
    made.do(late, "join")
    assert made.end_break().row(late)
    made.do(ayse, "remove", username=eight[1].name)
    made.do(ayse, "end")
    assert (made.row(late), len(made.state["standings"])) == (None, 3)
    assert "sıralamada yoksun" in late.get(page_of(made)).text
    assert "çıkarıldığın için" in eight[1].get(page_of(made)).text


def test_the_standings_show_a_round_that_was_missed(eight):
    made = Running(eight[0], eight[:4]).start().play_round()
    made.do(eight[4], "join")
    made.end_break().play_round()
    assert eight[0].get(page_of(made)).text.count('by-round">\N{EN DASH} · ') == 1
    assert eight[0].get(page_of(made, "screen/")).text.count("<small>1 tur</small>") == 1


def test_a_part_that_becomes_empty_is_sent(four):
    ayse = four[0]
    made = Running(ayse, [ayse])
    ((_, first),) = following.news_for([open_page_of(made, ayse)])
    has = [part["stamp"] for part in first["parts"].values()]
    made.do(ayse, "leave")
    made.do(ayse, "end")
    assert told(open_page_of(made, ayse, has))[0] >= {"standings", "maker"}


def test_a_player_is_told_that_their_partner_is_out(four):
    ayse, burak, *_ = four
    made = Running(ayse, four, partners=True)
    made.do(ayse, "join", partner=burak.name)
    made.do(burak, "join", partner=ayse.name)
    made.start().play_round()
    page = open_page_of(made, ayse)
    told(page)
    made.do(burak, "leave")
    assert "a bot sits across" in following.news_for([page])[0][1]["parts"]["own"]["html"]


def test_a_matchs_page_leads_back_for_those_who_may_have_the_link(four, stranger):
    made = Running(four[0], four).start().play_round()
    path = f"/matches/{made.tables[0]}/"
    assert f'href="{page_of(made)}"' in four[1].get(path).text
    assert made.code not in stranger.get(path).text


def test_a_visitor_is_offered_the_log_in_alike_for_a_hidden_tournament_and_for_none(four, stranger):
    club = Club.objects.create(name="Kahve")
    Membership.objects.bulk_create(Membership(club=club, player=one.player) for one in four[:2])
    made = Running(four[0], club=club.code)
    answers = {path: stranger.get(path) for path in (page_of(made), "/tournaments/none/")}
    for path, answer in answers.items():
        assert answer.status_code == 404
        assert answer.context["way_out"]["url"] == f"/accounts/login/?next={path}"
    assert len({answer.context["message"] for answer in answers.values()}) == 1
    assert "yalnız kulübün üyeleri açabilir" in four[1].get(page_of(made)).text
    assert listed(four[1].get("/tournaments/")) == {"clubs": [made.code]}
    assert listed(four[2].get("/tournaments/")) == {}


def test_a_named_partner_is_told_once_and_not_across_a_block(four):
    ayse, burak, cem, derya = four
    made = Running(ayse, partners=True)
    block(derya.player, cem.player)
    for name in burak.name, "", burak.name, derya.name:
        made.do(ayse, "join", partner=name)
    made.do(cem, "join", partner=derya.name)
    (notice,) = notices(burak, "tournament_news")
    assert (notice["by"], notice["path"]) == (ayse.name, page_of(made))
    assert notices(derya, "tournament_news") == notices(ayse, "partner_asked") == []
    made.do(ayse, "end")
    assert notices(burak, "tournament_news") == []


def test_the_lobby_has_the_time_of_the_next_public_or_own_one(four, stranger):
    Running(four[0], starts_at=in_minutes(60))
    assert 'data-shows="weekday"' in four[0].get("/").text
    assert 'data-shows="weekday"' not in stranger.get("/").text
    Running(four[0], starts_at=in_minutes(90), public=True)
    assert 'data-shows="weekday"' in stranger.get("/").text


@pytest.mark.parametrize("partners", [False, True])
def test_a_plain_rounds_page_has_each_sides_penalty_and_points(four, stranger, partners):
    made = Running(four[0], four, partners=partners).start().play_round()
    html = stranger.get(page_of(made, "rounds/1/")).text
    rows = re.findall(r'"row">(.*?)</th><td class="number">(.*?)</td>.*?<b>(.*?)</b>', html)
    assert len(rows) == (2 if partners else 4)
    for one in four:
        row = made.row(one)
        ((names, *shown),) = (found for found in rows if one.name in found[0])
        assert shown == [figure(row["penalty"]), signed(row["points"])]
        assert (row["partner"] or "") in names
