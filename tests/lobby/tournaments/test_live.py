"""Tournaments on a running server: sealed sockets, and pages that take entrants to their tables."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.matches import open_table, play_until
from tests.support.server import wait_for
from tests.support.sockets import Client


def make(entrants, **wanted):
    made = entrants[0].post("/api/tournaments/", name="Cuma", rounds=1, hands=1, **wanted)
    path = f"/api/tournaments/{made.json()['id']}/"
    for entrant in entrants:
        entrant.post(f"{path}join/").raise_for_status()
    return path


def test_no_socket_tells_of_another_table_until_the_round_ends(server):
    entrants = [new_account(server) for _ in range(5)]
    path = make(entrants, duplicate=True)
    full, last = entrants[0].post(f"{path}start/").json()["tables"][0]
    (loner,) = (one for one in entrants if one.table == last)
    players = [Client(one, full) for one in entrants if one != loner]
    players[0].send(do="say", text="Okey bende")
    players[1].expect(type="chat")
    with Client(loner, last) as own:
        play_until([own])
        for stranger in loner, new_account(server), server.url:
            with Client(stranger, full) as peeking:
                assert peeking.messages == [peeking.snapshot]
                assert peeking.snapshot["code"] == "round_sealed"
        with Client(server.url, last) as peeking:
            assert peeking.snapshot["code"] == "round_sealed", "also once that table has finished"
        play_until(players)
        wait_for(lambda: loner.get(path).json()["status"] == "finished")
        own.sync()
    heard = json.dumps(own.messages)
    others = [one.name for one in entrants if one != loner]
    assert not [told for told in (full, "Okey bende", *others) if told in heard]
    with Client(server.url, full) as onlooker:
        assert onlooker.view["phase"] == "match_over"
    for player in players:
        player.close()


def test_any_open_page_takes_an_entrant_to_their_table(server, open_page):
    waiting, practising, daily = (new_account(server) for _ in range(3))
    path = make([waiting, practising, daily])
    codes = {
        waiting.name: open_table([waiting]),
        practising.name: practising.post("/api/practice/").json()["id"],
        daily.name: daily.post("/api/daily/").json()["id"],
    }
    pages = []
    for entrant in waiting, practising, daily:
        pages.append(open_page("about:blank", entrant, (390, 664)))
        with pages[-1].expect_websocket(lambda socket: socket.url.endswith("/ws/me/")):
            pages[-1].goto(f"{server.url}/tables/{codes[entrant.name]}/")
    ((code,),) = waiting.post(f"{path}start/").json()["tables"]
    for page in pages:
        expect(page).to_have_url(f"{server.url}/tables/{code}/")
        expect(page.locator("#table .tile").first).to_be_visible()
    waiting.post(f"{path}end/").raise_for_status()
    for page in pages:
        expect(page.locator("#notice-bar")).to_contain_text("Cuma")


def wait_alone(entrant, friend):
    return open_table([entrant])


def wait_at_a_club(entrant, friend):
    club = entrant.post("/api/clubs/", name="Salı Kahvesi").json()["id"]
    return entrant.post(f"/api/clubs/{club}/sit/").json()["id"]


def warm_up_beside(entrant, friend):
    code = open_table([friend, entrant])
    return entrant.post(f"/api/tables/{code}/warm-up/").json()["id"]


@pytest.mark.parametrize("wait", [wait_alone, wait_at_a_club, warm_up_beside])
def test_a_page_that_closes_before_the_call_comes_leads_to_the_round(server, open_page, wait):
    entrant, rival, friend = (new_account(server) for _ in range(3))
    path = make([entrant, rival])
    page = open_page("about:blank", entrant, (390, 664))
    page.route_web_socket("**/ws/me/", lambda socket: None)
    page.goto(f"{server.url}/tables/{wait(entrant, friend)}/")
    expect(page.locator("#table .tile, .waiting-status").first).to_be_visible()
    ((code,),) = entrant.post(f"{path}start/").json()["tables"]
    expect(page).to_have_url(f"{server.url}/tables/{code}/")
    entrant.post(f"{path}end/").raise_for_status()


def tell_left_out(name):
    from lobby.models import Entrant
    from lobby.tournaments.telling import tell

    entrant = Entrant.objects.get(player__username=name)
    tell(entrant.tournament, [entrant.player_id], "left_out")


def test_someone_in_a_match_with_people_is_told_there_that_their_round_has_begun(server, open_page):
    busy, friend, other = (new_account(server) for _ in range(3))
    path = make([other, busy])
    code = open_table([busy, friend, "regular", "regular"])
    busy.post(f"/api/tables/{code}/start/").raise_for_status()
    page = open_page(f"{server.url}/tables/{code}/", busy, (390, 664))
    other.post(f"{path}start/").raise_for_status()
    bar = page.locator("#notice-bar")
    expect(bar).to_contain_text("turun başladı")
    expect(page).to_have_url(f"{server.url}/tables/{code}/")
    bar.get_by_role("button").click()
    expect(bar).to_be_empty()
    server.call(tell_left_out, busy.name)
    expect(bar).to_contain_text("Cuma")
    bar.get_by_role("button").click()
    expect(bar).to_be_empty()

    page.goto(server.url + path.removeprefix("/api"))
    expect(page.locator("#other-match")).to_have_attribute("href", f"/tables/{code}/")
    expect(page.get_by_role("link", name="Masana dön")).to_be_hidden()
    other.post(f"{path}end/").raise_for_status()


def test_a_duplicate_table_blames_nobody_who_is_removed_and_names_no_winner(server, open_page):
    entrants = [new_account(server) for _ in range(5)]
    path = make(entrants, duplicate=True)
    _, last = entrants[0].post(f"{path}start/").json()["tables"][0]
    (loner,) = (one for one in entrants if one.table == last)
    page = open_page(f"{server.url}/tables/{last}/", loner, (390, 664))
    expect(page.locator("#table .tile").first).to_be_visible()
    entrants[0].post(f"{path}remove/", username=loner.name).raise_for_status()
    expect(page.locator("[data-banner=left]")).to_contain_text("Artık bu oyunda değilsin")
    expect(page.locator(".ending h2")).to_contain_text("sıralama sayılmaz", timeout=60_000)
    entrants[0].post(f"{path}end/").raise_for_status()
