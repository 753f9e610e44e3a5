"""The notice to all on a running server: on sockets, on new pages and on open ones."""

import json
from datetime import timedelta

import httpx
import pytest
from django.core.management import call_command
from django.utils import timezone
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import stage_match
from tests.support.screens import SETTLE, screen_faults
from tests.support.server import Server, wait_for
from tests.support.sockets import Client

LONGEST = ("<b>Site</b> on dakika sonra yeniden başlayacak. Oyunlar kaldığı yerden sürer. " * 3)[
    :200
]
ROW = "#notice-bar .is-announcement"


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """A notice on the shared one would be on other tests' pages."""
    slow_bots = {"MINI101_BOT_SECONDS": "100", "MINI101_HEARTBEAT_SECONDS": "1"}
    with Server(tmp_path_factory.mktemp("announcements"), **slow_bots) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def site(own_server):
    yield own_server
    announce(own_server, "--clear")
    wait_for(lambda: shown_by(own_server) is None)


def announce(server, *arguments):
    """In a process of its own, as a script would."""
    server.call(call_command, "announce", *arguments)


def shown_by(server, **headers):
    return httpx.get(f"{server.url}/api/announcement/", headers=headers).json()["announcement"]


def end_soon():
    from lobby.models import Announcement

    Announcement.objects.update(ends_at=timezone.now() + timedelta(seconds=0.5))


def playing(server):
    account = new_account(server)
    return account, stage_match(server, [account, *["regular"] * 3], turn_seconds=120)


def test_sockets_and_pages_get_it_in_their_language_until_it_ends(site):
    account, code = playing(site)
    with Client(account, code) as own, Client(site.url, code, **{"Accept-Language": "en"}) as other:
        announce(site, "<i>Bakım</i> var", "--english", "Upkeep", "--minutes", "10")
        told = own.expect(type="announcement")
        assert told == {"type": "announcement", "announcement": shown_by(site)}
        assert told["announcement"]["message"] == "<i>Bakım</i> var"
        english = other.expect(type="announcement")["announcement"]
        assert english == {"id": told["announcement"]["id"], "message": "Upkeep", "lang": "en"}

        for path in "/ws/lobby/", "/ws/me/":
            url = f"ws{site.url[4:]}{path}"
            with connect(url, additional_headers=account.headers, proxy=None) as late:
                assert told in (json.loads(late.recv(30)) for _ in range(9))
        for path in "/", "/rules/", "/accounts/login/", "/nowhere/", "/?%00", f"/tables/{code}/":
            assert "&lt;i&gt;Bakım&lt;/i&gt; var" in httpx.get(site.url + path).text, path

        site.call(end_soon)
        assert own.expect(type="announcement")["announcement"] is None
        assert "Bakım" not in httpx.get(site.url).text
        assert own.seq == own.sync()["seq"]


def test_a_match_makes_room_for_it_once_no_tile_is_held(site, open_page):
    account, code = playing(site)
    page = open_page(f"{site.url}/tables/{code}/", account, (390, 664), reduced_motion="reduce")
    page.locator("[data-holds]").first.hover()
    page.mouse.down()
    with Client(account, code) as beside:
        announce(site, LONGEST)
        beside.expect(type="announcement")
    page.evaluate(SETTLE)
    expect(page.locator(ROW)).to_have_count(0)
    page.mouse.up()
    expect(page.locator(f"{ROW} p")).to_have_text(LONGEST)
    for size in (390, 664), (750, 342), (802, 293):
        assert screen_faults(page, sizes=[size]) == {}
        table, row = (page.locator(part).bounding_box() for part in ("#table", ROW))
        assert table["y"] + table["height"] <= row["y"] + 1
        assert row["y"] + row["height"] <= size[1] + 1
    assert_accessible(page)

    page.click(f"{ROW} button")
    expect(page.locator(ROW)).to_have_count(0)
    page.reload()
    page.wait_for_selector("[data-holds]")
    expect(page.locator(ROW)).to_have_count(0)
    announce(site, "Beş dakika kaldı")
    expect(page.locator(ROW)).to_contain_text("Beş dakika kaldı")


def test_a_page_learns_that_it_was_cleared_during_a_restart(site, open_page):
    announce(site, "Yeniden başlıyor")
    page = open_page(site.url)
    expect(page.locator(ROW)).to_be_in_viewport()
    site.stop()
    announce(site, "--clear")
    site.start()
    expect(page.locator(ROW)).to_have_count(0)
    page.complaints.clear()  # of the refused connections


def test_a_page_without_a_socket_asks_for_it(site, open_page):
    page = open_page("about:blank")
    page.clock.install()
    page.goto(f"{site.url}/rules/")
    announce(site, "Çay molası")
    wait_for(lambda: shown_by(site))
    page.clock.fast_forward("01:00")
    expect(page.locator(ROW)).to_contain_text("Çay molası")


def test_the_admins_button_that_takes_it_down_is_not_under_it(site, open_page):
    announce(site, LONGEST)
    number = wait_for(lambda: shown_by(site))["id"]
    boss = new_account(site, is_staff=True, is_superuser=True)
    page = open_page(f"{site.url}/admin/lobby/announcement/{number}/change/", boss, (360, 640))
    page.evaluate(SETTLE)
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    button, row = (page.locator(part).bounding_box() for part in (".deletelink", ROW))
    assert button["y"] + button["height"] <= row["y"]
