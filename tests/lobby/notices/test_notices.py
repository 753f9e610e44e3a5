"""Every page knows its player's seat; logging out; following a rematch."""

import json

import httpx
from playwright.sync_api import expect
from websockets.sync.client import connect

from lobby.notices.reading import standings_of
from tests.lobby.test_pages import PHONE, assert_sound, button, start_and_end
from tests.support.accounts import Account, new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def test_a_reader_goes_to_the_table_once_and_is_warned_of_logging_out(server, open_page):
    seats = [new_account(server) for _ in range(4)]
    code = open_table(seats)
    page = open_page(f"{server.url}/rules/", seats[1], PHONE)
    expect(page.get_by_role("link", name="Masana dön")).to_be_in_viewport()
    seats[0].post(f"/api/tables/{code}/start/")
    expect(page).to_have_url(f"{server.url}/tables/{code}/")
    page.go_back()
    expect(page.locator("#notice-bar")).to_contain_text("Oyunun hâlâ sürüyor")
    page.click(".site-menu-button")
    button(page, "Çıkış yap").click()
    expect(page.get_by_role("alert")).to_contain_text("10 puanına")
    assert_sound(page)
    with connect(
        f"ws{server.url[4:]}/ws/me/", additional_headers=seats[2].headers, proxy=None
    ) as me:
        notice = json.loads(me.recv(30))
    assert (notice["type"], notice["kind"], notice["table"]) == ("notice", "started", code)


def test_the_lobby_follows_a_removal_and_says_why(server, open_page):
    owner, guest = new_account(server), new_account(server)
    code = open_table([owner, guest])
    page = open_page(server.url, guest, PHONE)
    expect(button(page, "Masadan kalk")).to_be_visible()
    owner.post(f"/api/tables/{code}/remove/", seat=1)
    expect(page.locator("#notice-bar")).to_contain_text("masadan çıkardı")
    expect(button(page, "Bana masa bul")).to_be_visible()


def test_a_rematch_is_declined_anywhere_and_followed_by_anyone(server, open_page):
    first, second = new_account(server), new_account(server)
    code = open_table([first, "expert", second, "beginner"])
    server.call(start_and_end, code)
    page = open_page(f"{server.url}/top10/", second, PHONE)
    stranger = open_page(f"{server.url}/tables/{code}/")
    new = first.post(f"/api/tables/{code}/rematch/").json()["id"]
    button(page, "Ben yokum").click()
    expect(page.locator("#notice-bar")).to_be_empty()
    first.post(f"/api/tables/{new}/bots/", seat=2, level="beginner").raise_for_status()
    first.post(f"/api/tables/{new}/start/").raise_for_status()
    link = stranger.get_by_role("link", name="Rövanşı izle")
    expect(link).to_have_attribute("href", f"/tables/{new}/")
    assert second.post(f"/api/tables/{code}/rematch/").json()["code"] == "rematch_started"


def another_session(player_id):
    from django.test import Client as Browser

    from ratings.models import Player

    browser = Browser()
    browser.force_login(Player.objects.get(pk=player_id))
    return browser.session.session_key


def test_logging_out_frees_a_seat_unless_another_device_is_there(server):
    owner, phone = new_account(server), new_account(server)
    laptop = Account(server.url, phone.id, phone.name, server.call(another_session, phone.id))
    code = open_table([owner, phone])
    with Client(laptop, code) as socket:
        socket.sync()
        for device, free in (phone, 2), (laptop, 3):
            httpx.post(f"{server.url}/accounts/logout/", headers=device.headers)
            assert owner.get(f"/api/tables/{code}/").json()["free"] == free


def test_only_a_flight_by_absence_is_told(four, running_table):
    from game.services import leave_match
    from lobby.tables.changes import find_table

    chose, absent = four[1].player, four[2].player
    four[1].do("leave", running_table)
    leave_match(find_table(running_table).match, absent)
    standings = standings_of([chose.pk, absent.pk])
    assert standings[chose.pk].notices == []
    assert [(n["why"], n["cost"]) for n in standings[absent.pk].notices] == [("fled", 10)]
