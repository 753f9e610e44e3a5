"""What a table's link shows, and where it leads, in each stage."""

import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from game.models import Match
from lobby.links.limits import JUST_PLAYED_SECONDS
from ratings.models import Player
from tests.lobby.tables.test_matchmaking import finish


@pytest.fixture
def stranger(client):
    client.cookies["django_language"] = "en"
    return client


def start(four, code):
    for guest in four[1:]:
        guest.do("sit", code)
    four[0].do("start", code)


def let_it_cool():
    Match.objects.update(ended_at=F("ended_at") - timedelta(seconds=JUST_PLAYED_SECONDS))


def ends_of(client, code):
    answers = (client.get(f"/tables/{code}/{way}") for way in ("", "sit/?seat=1"))
    return [answer.get("Location") for answer in answers]


def tags(page):
    found = re.findall(r'<meta (?:property|name)="([^"]+)" content="([^"]*)">', page.text)
    return {name: html.unescape(content) for name, content in found}


def test_an_ended_table_leads_to_its_latest_live_rematch_or_its_result(
    four, running_table, stranger
):
    result = f"/matches/{running_table}/"
    finish(running_table)
    assert ends_of(stranger, running_table) == [None, result]
    let_it_cool()
    assert ends_of(stranger, running_table) == [result] * 2
    second = four[0].do("rematch", running_table)["id"]
    assert ends_of(stranger, running_table) == [f"/tables/{second}/"] * 2
    assert result in stranger.get(f"/tables/{second}/").text
    start(four, second)
    assert ends_of(stranger, running_table) == [f"/tables/{second}/"] * 2
    finish(second)
    assert ends_of(stranger, running_table) == [result] * 2
    third = four[0].do("rematch", second)["id"]
    assert ends_of(stranger, running_table) == [f"/tables/{third}/"] * 2


def test_those_who_just_played_keep_their_last_panel(four, running_table):
    finish(running_table)
    rematch = f"/tables/{four[0].do('rematch', running_table)['id']}/"
    assert ends_of(four[1].client, running_table) == [None, rematch]
    let_it_cool()
    assert ends_of(four[1].client, running_table) == [rematch] * 2


@pytest.mark.parametrize("way", ["", "sit/"])
def test_an_expired_link_offers_a_way_on(db, stranger, way):
    page = stranger.get(f"/tables/abc/{way}")
    assert page.status_code == 404
    assert "has expired" in page.text
    assert "Open a table" in page.text


def test_the_preview_names_host_and_rules_in_any_stage_and_changes_nothing(
    four, stranger, settings
):
    settings.SITE_URL = "https://okey.example"
    name = '"><b>Ayşe'
    Player.objects.filter(pk=four[0].player.pk).update(username=name)
    code = four[0].open(hands=5, partners=True, raising=True, private=True, friendly=True)
    four[0].do("leave", code)
    stages = lambda: four[0].do("sit", code), lambda: start(four, code), lambda: finish(code)
    for reach_stage in lambda: None, *stages:
        reach_stage()
        with CaptureQueriesContext(connection) as queries:
            page = stranger.get(f"/tables/{code}/", follow=True)
        assert all(query["sql"].startswith("SELECT") for query in queries)
        shown = tags(page)
        assert shown["og:title"] == shown["twitter:title"] == f"101 Okey at {name}'s table"
        assert shown["og:description"] == "5 hands, partners · Raising · Friendly · 45 s a turn"
        assert shown["og:url"] == f"https://okey.example/tables/{code}/"
        assert shown["robots"] == "noindex"
        assert name not in page.text
    picture = stranger.get(shown["og:image"].removeprefix("https://okey.example"))
    assert picture["Content-Type"] == "image/jpeg"


def test_the_qr_code_is_of_the_sites_own_address(four, stranger, settings):
    code = four[0].open()
    plain = stranger.get(f"/tables/{code}/qr.svg")
    settings.SITE_URL = "http://testserver"
    assert stranger.get(f"/tables/{code}/qr.svg", HTTP_HOST="localhost").text == plain.text
    assert plain["Content-Type"] == "image/svg+xml"
    assert stranger.get(f"/tables/{four[1].open()}/qr.svg").text != plain.text
    assert stranger.get("/tables/abc/qr.svg").status_code == 404
