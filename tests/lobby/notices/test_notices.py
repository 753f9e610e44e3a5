"""Every page knows its player's seat; logging out; following a rematch."""

import json

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from lobby.notices.reading import standings_of
from tests.lobby.test_pages import PHONE, PHONE_SIDEWAYS, assert_sound, button, start_and_end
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
    expect(page.locator("#notice-bar")).to_contain_text("sürüyor. Dönmezsen 10 puanın gider")
    page.click(".site-menu-button")
    button(page, "Çıkış yap").click()
    expect(page.get_by_role("alert")).to_contain_text("10 puanın gider")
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


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_an_offer_moves_no_button_and_ends_with_its_hold(server, open_page, size):
    first, second = new_account(server), new_account(server)
    code = open_table([first, "expert", second, "beginner"])
    server.call(start_and_end, code)
    page = open_page(f"{server.url}/tables/{code}/", second, size, reduced_motion="reduce")

    def places():
        ways = button(page, "Rövanş"), page.get_by_role("link", name="Lobiye dön")
        return [way.bounding_box() for way in ways]

    button(page, "Rövanş").click(trial=True)  # Waits until it is at rest.
    before = places()
    first.post(f"/api/tables/{code}/rematch/")
    expect(button(page, "Rövanşa katıl")).to_be_visible()
    assert places() == before
    button(page, "Ben yokum").click()
    expect(page.get_by_role("link", name="Yeni masaya git")).to_be_visible()
    expect(page.locator(".ending")).not_to_contain_text("rövanş istiyor")


def test_the_bar_makes_room_in_a_lesson_and_keeps_out_of_ones_own_match(server, open_page):
    first, second = new_account(server), new_account(server)
    code = open_table([first, "expert", second, "beginner"])
    server.call(start_and_end, code)
    page = open_page(f"{server.url}/learn/", second, PHONE_SIDEWAYS)
    first.post(f"/api/tables/{code}/rematch/")
    expect(button(page, "Ben yokum")).to_be_visible()
    bar = page.locator("#notice-bar")
    expect(page.locator(".table-page")).to_have_css(
        "bottom", f"{round(bar.bounding_box()['height'])}px"
    )
    own = open_table([second, "beginner", "beginner", "beginner"])
    page.goto(f"{server.url}/tables/{own}/")
    expect(button(bar, "Ben yokum")).to_be_visible()
    second.post(f"/api/tables/{own}/start/").raise_for_status()
    expect(page.locator("#table")).to_be_visible()
    expect(bar).to_be_empty()
    expect(page.locator(".table-page")).to_have_css("bottom", "0px")


def flee(code, player_id):
    from game.services import leave_match
    from lobby.tables.changes import find_table
    from ratings.models import Player

    leave_match(find_table(code).match, Player.objects.get(pk=player_id))


def test_a_flight_is_told_once_on_a_page_and_until_it_is_dismissed(server, open_page):
    seats = [new_account(server) for _ in range(4)]
    code = open_table(seats)
    seats[0].post(f"/api/tables/{code}/start/").raise_for_status()
    server.call(flee, code, seats[1].id)
    reader = open_page(f"{server.url}/rules/", seats[1], PHONE)
    expect(button(reader, "Anladım")).to_be_visible()
    table = open_page(f"{server.url}/tables/{code}/", seats[1], PHONE)
    banner = table.locator('[data-banner="left"]')
    expect(banner).to_contain_text("10")
    reader.reload()
    expect(button(reader, "Anladım")).to_be_visible()
    expect(table.locator("#notice-bar")).to_be_empty()
    banner.get_by_role("button").click()
    expect(reader.locator("#notice-bar")).to_be_empty()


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
