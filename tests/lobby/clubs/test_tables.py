"""A club's tables: who sees them, who sits, the one button, and the call."""

import pytest
from rest_framework.test import APIClient

from config.lib import site_time
from lobby.clubs import limits
from lobby.models import Table
from lobby.notices.reading import standings_of
from lobby.notices.signals import alerted
from lobby.push.alerts import new_alert, still_concerned, worded
from lobby.tables.company import trace_company
from lobby.tables.welcome import refusal_at
from tests.lobby.clubs.test_members import notices_of
from tests.support.accounts import new_account
from tests.support.clubs import Circle, end_with
from tests.support.contests import paths_of
from tests.support.sockets import Client


def pk_of(code):
    return Table.objects.get(match__code=code).pk


@pytest.mark.parametrize("stage", ["waiting", "running", "finished"])
def test_no_address_or_list_shows_an_outsider_a_club_s_table(club, four, stranger, stage):
    ayse = four[0]
    ayse.post("/api/friends/Emre/")
    stranger.post("/api/friends/Ayşe/")
    code = ayse.open(club=club.id) if stage == "waiting" else club.start(*four, friendly=False)
    if stage == "finished":
        end_with(code, [1, 2, 3, 4])
    lists = "/", "/api/tables/", "/api/friends/", "/players/Ayşe/", "/api/players/Ayşe/matches/"
    for client in stranger.client, APIClient():
        for path in paths_of(code):
            for answer in client.get(path), client.post(path):
                assert answer.status_code in (401, 404, 405), path
                assert "Ayşe" not in answer.text, path
        for path in lists:
            assert code not in client.get(path).text, path
    assert stranger.post("/api/quick-play/").json()["id"] != code
    club.join(stranger)
    assert stranger.card(code)["occasion"] == "club"


def test_at_a_listed_club_outsiders_watch_but_only_members_sit(club, four, stranger):
    ayse, burak, *_ = four
    club.do(ayse, "settings", listed=True)
    code = ayse.open(club=club.id)
    assert [card["id"] for card in club.seen_by(stranger)["tables"]] == [code]
    assert stranger.listed() == []
    assert stranger.post("/api/tables/", hands=3, club=club.id).json()["code"] == "members_only"
    assert stranger.refusal("sit", code) == stranger.refusal("move-here", code) == "members_only"
    assert refusal_at(pk_of(code), stranger.player.pk).code == "members_only"
    assert f"/tables/{code}/sit/" not in stranger.get(club.page).text
    assert f"/tables/{code}/sit/" in burak.get(club.page).text
    assert club.link in burak.get(f"/tables/{code}/").text
    assert club.key not in stranger.get(f"/tables/{code}/").text
    refused = ayse.attempt("invite", code, username="Emre").json()
    assert refused["message"].startswith("Emre is not a member")
    ayse.do("leave", code)
    assert club.seen_by()["tables"] == []  # It does not last.
    code = club.start(*four)
    burak.do("leave", code)
    assert stranger.refusal("sit", code) == "members_only"


def test_the_button_opens_a_table_with_the_club_s_rules_and_then_fills_the_fullest(
    club, four, stranger, new_guest
):
    ayse, burak, cem, derya = four
    club.do(ayse, "rules", hands=5, preset="cafe", partners=True)
    club.join(stranger)
    other_rules = stranger.open(club=club.id)
    emptier = cem.open(club=club.id, preset="cafe", partners=True)
    cem.do("leave", emptier)
    code = club.do(ayse, "sit")["id"]
    card = ayse.card(code)
    assert (card["hands"], card["partners"], card["taken_tile_penalty"]) == (5, True, True)
    assert club.do(ayse, "sit") == {"id": code, "seat": 0}
    fuller = cem.open(club=club.id, preset="cafe", partners=True)
    derya.do("sit", fuller)
    assert club.do(burak, "sit")["id"] == fuller
    club.join(guest := new_guest())  # Both could be rated.
    own = club.do(guest, "sit")["id"]
    assert own not in (code, fuller, other_rules)
    assert guest.card(own)["friendly"]


def test_the_button_keeps_a_seat_elsewhere_and_keeps_the_blocked_apart(club, four):
    ayse, burak, cem, _ = four
    elsewhere = cem.open()
    assert (club.refusal(cem, "sit"), cem.table) == ("seated_elsewhere", elsewhere)
    ayse.post("/api/friends/Burak/block/")
    assert club.do(ayse, "sit")["id"] != club.do(burak, "sit")["id"]


def test_removal_takes_a_waiting_seat_a_hold_and_an_invitation(club, four):
    ayse, burak, cem, derya = four
    code = club.do(burak, "sit")["id"]
    club.do(ayse, "sit")
    ayse.do("invite", code, username="Cem", seat=2)
    ayse.do("invite", code, username="Derya")
    for name in "Burak", "Cem", "Derya":
        club.do(ayse, "remove", username=name)
    assert ayse.names(code) == [None, "Ayşe", None, None]
    assert [notices_of(one) for one in (burak, cem, derya)] == [["removed"], [], []]


def test_a_rematch_is_the_club_s_and_hidden_from_one_who_was_removed(club, four):
    ayse, burak, *_ = four
    code = club.start(*four)
    club.do(ayse, "remove", username="Burak")
    assert burak.table == code
    assert club.page in ayse.get(f"/tables/{code}/").text
    assert club.id not in burak.get(f"/tables/{code}/").text
    end_with(code, [1, 2, 3, 4])
    assert burak.refusal("rematch", code) == "members_only"
    rematch = ayse.do("rematch", code)["id"]
    assert [card["id"] for card in club.seen_by()["tables"]] == [rematch]
    assert ayse.names(rematch) == ["Ayşe", None, "Cem", "Derya"]
    assert burak.refusal("rematch", code) == "members_only"
    assert trace_company(pk_of(code), burak.player.pk)[1]["table"] is None
    assert club.do(four[2], "sit") == {"id": rematch, "seat": 2}


def test_closing_ends_waiting_tables_and_lets_a_match_finish_unseen(club, four, stranger):
    club.join(stranger)
    code = club.start(*four)
    club.do(stranger, "sit")
    club.do(club.owner, "close")
    assert stranger.table is None
    end_with(code, [1, 2, 3, 4])
    assert stranger.get(f"/api/matches/{code}/").status_code == 404
    assert four[1].get(f"/api/matches/{code}/").status_code == 200
    assert four[1].refusal("rematch", code) == "members_only"


def test_a_socket_is_for_members_and_ends_with_the_membership(server):
    ayse, burak, emre = (new_account(server) for _ in range(3))
    club = Circle(ayse, burak)
    code = club.do(ayse, "sit")["id"]
    with Client(emre, code) as outsider:
        assert outsider.snapshot["code"] == "no_such_table"
    with Client(burak, code) as onlooker:
        assert onlooker.snapshot["type"] == "snapshot"
        club.do(ayse, "remove", username=burak.name)
        assert onlooker.expect(type="refused")["code"] == "no_such_table"
    club.do(ayse, "close")


def test_a_call_reaches_those_who_want_it_at_a_bounded_rate(club, four, stranger, monkeypatch):
    ayse, burak, cem, derya = four
    club.join(stranger)
    club.do(cem, "alerts", wants_calls=False)
    derya.post("/api/friends/Ayşe/block/")
    club.do(stranger, "sit")
    sent = []
    alerted.connect(hear := lambda **alert: sent.append(alert))
    club.do(ayse, "call")
    alerted.disconnect(hear)
    assert [notices_of(one) for one in (*four, stranger)] == [[], ["club_call"], [], [], []]
    alert = new_alert(sent[0]["kind"], sent[0]["facts"])
    assert sent[0]["player_ids"] == still_concerned(alert, [burak.player.pk]) == {burak.player.pk}
    assert worded(alert, "tr")["title"] == "Salı Kahvesi: Ayşe geldi"
    assert worded(alert, "tr")["url"] == club.page

    assert club.refusal(ayse, "call") == club.refusal(cem, "call") == "called_lately"
    now = site_time.now()
    monkeypatch.setattr(site_time, "now", lambda: now + limits.CALL_STANDS_SECONDS)
    assert notices_of(burak) == []
    assert club.refusal(ayse, "call") == "called_lately"
    club.do(cem, "call")
    (notice,) = standings_of([burak.player.pk])[burak.player.pk].notices
    assert notice["by"] == "Cem"
    club.do(burak, "sit")
    assert notices_of(burak) == []
