"""Inviting, answering and picking a partner, in a browser."""

import re

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, assert_sound, button, place
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.server import wait_for


def two_friends(server):
    one, other = new_account(server), new_account(server)
    for asker, asked in (one, other), (other, one):
        asker.post(f"/api/friends/{asked.name}/").raise_for_status()
    return one, other


def close(*pages):
    """Before their table closes: that reloads them, and closing one then can hang."""
    for page in pages:
        page.close()


def leave(*accounts):
    for account in accounts:
        code = account.table
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_friend_declines_and_then_comes_from_a_table_that_closes(server, open_page):
    host, friend = two_friends(server)
    theirs = open_page(f"{server.url}/tables/{open_table([friend])}/", friend, size=PHONE)
    page = open_page(f"{server.url}/friends/", host, size=PHONE)
    button(page, f"Davet et: {friend.name}").click()
    expect(place(page, 1)).to_contain_text(friend.name)
    bar = theirs.locator("#notice-bar")
    expect(bar).to_contain_text(f"{host.name} seni masaya davet ediyor.")
    assert_sound(theirs)
    button(bar, "Reddet").click()
    expect(page.locator("#notice-bar")).to_contain_text("davetini geri çevirdi")
    button(page, f"Davet et: {friend.name}").click()
    expect(button(page, f"Davet edildi: {friend.name}")).to_be_visible()
    assert_sound(page)
    button(bar, "O masaya geç").click()
    theirs.wait_for_url(page.url)
    expect(place(theirs, 1)).to_contain_text("Sen")
    close(page, theirs)
    leave(host, friend)


def test_the_lobby_queues_with_a_partner(server, open_page):
    host, friend = two_friends(server)
    theirs = open_page(f"{server.url}/rules/", friend)
    page = open_page(f"{server.url}/?hands=9", host, size=PHONE)
    page.get_by_label("Eşin").select_option(friend.name)
    assert_sound(page)
    button(page, "Bana masa bul").click()
    button(theirs.locator("#notice-bar"), "Katıl").click()
    expect(theirs.locator(".place-own")).to_be_visible()
    own, other = (account.get("/api/seat/").json() for account in (host, friend))
    assert (own["id"], abs(own["seat"] - other["seat"])) == (other["id"], 2)
    close(page, theirs)
    leave(host, friend)


def test_a_maker_who_plays_bots_sees_who_came_and_joins_them(server, open_page):
    maker, first, second = (new_account(server) for _ in range(3))
    code = open_table([maker], private=True)
    leave(maker)
    practice = maker.post("/api/practice/").json()["id"]
    page = open_page(f"{server.url}/tables/{practice}/", maker, size=PHONE)
    bar = page.locator("#notice-bar")
    for visitor in first, second:
        visitor.post(f"/api/tables/{code}/sit/").raise_for_status()
        expect(bar.locator("p")).to_have_text([re.compile(visitor.name)])
    theirs = open_page(f"{server.url}/tables/{code}/", first)
    expect(place(theirs, 0)).to_contain_text("Sen")
    button(bar, "Botları bırak, katıl").click()
    expect(place(page, 2)).to_contain_text("Sen")
    expect(theirs.locator("#lobby-notice")).to_contain_text(f"Masayı açan {maker.name} döndü")
    close(page, theirs)
    maker.post(f"/api/tables/{code}/close/").raise_for_status()


def test_a_friend_who_is_here_is_invited_from_the_front_page_at_a_tap(server, open_page):
    host, friend = two_friends(server)
    theirs = open_page(f"{server.url}/top10/", friend, size=PHONE)
    wait_for(lambda: host.get("/api/friends/").json()["friends"][0]["online"])
    page = open_page(server.url, host, size=PHONE)
    button(page, f"Davet et: {friend.name}").click()
    expect(page.locator("#waiting-table")).to_contain_text(friend.name)
    expect(theirs.locator("#notice-bar")).to_contain_text(f"{host.name} seni masaya davet ediyor.")
    close(page, theirs)
    leave(host)
