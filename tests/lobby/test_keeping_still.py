"""What arrives moves nothing that someone reads or is about to tap, and Back finds it as it was."""

import pytest
from playwright.sync_api import expect

from lobby.directory.limits import PAGE_SIZE
from tests.lobby.test_pages import PHONE, PHONE_SIDEWAYS, button, place
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.server import QUICK, Server
from tests.support.sockets import Client


def test_cards_keep_their_places_until_the_list_is_refreshed(server, open_page):
    reader, *owners = (new_account(server) for _ in range(4))
    kind = {"hands": 11, "partners": False}
    read, closing = (open_table([owner], **kind) for owner in owners[:2])
    page = open_page(f"{server.url}/?hands=11&partners=false", reader, PHONE)
    card = page.locator(f'[data-table="{read}"]')
    card.scroll_into_view_if_needed()
    page.evaluate("document.body.style.overflowAnchor = 'none'")  # As in Safari.
    before = card.bounding_box()

    owners[1].post(f"/api/tables/{closing}/min-rating/", min_rating=1000)
    expect(page.locator(f'[data-table="{closing}"]')).to_contain_text("1000+")
    assert card.bounding_box() == before
    new = open_table([owners[2]], **kind)
    owners[1].post(f"/api/tables/{closing}/leave/")
    expect(page.locator(f'[data-table="{new}"]')).to_be_attached()
    expect(page.locator(f'[data-table="{closing}"]')).to_have_count(0)
    assert card.bounding_box() == before

    button(page, "Yenile").click()
    expect(page.locator(".table-list > li").first).to_have_attribute("data-table", new)


def add_tables(count):
    from game.match.options import MatchOptions
    from game.services import new_match
    from lobby.models import Table

    for _ in range(count):
        Table.objects.create(match=new_match(MatchOptions.of({"hands": 5})))


@pytest.fixture
def two_pages(tmp_path):
    with Server(tmp_path, **QUICK) as server:
        server.call(add_tables, PAGE_SIZE + 1)
        yield server


def test_back_finds_the_filters_and_the_page(two_pages, open_page):
    page = open_page(two_pages.url)
    page.get_by_role("radio", name="5").check()
    page.get_by_label("Boş koltuk").check()
    button(page, "Sonraki sayfa").click()
    expect(page.locator(".table-card")).to_have_count(1)
    page.locator(".table-card-head a").click()
    page.wait_for_url("**/tables/*/")
    page.go_back()
    expect(page.get_by_role("radio", name="5")).to_be_checked()
    expect(page.get_by_label("Boş koltuk")).to_be_checked()
    expect(page.locator(".table-pager")).to_contain_text("2 / 2")
    expect(page.locator(".table-card")).to_have_count(1)


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_the_waiting_table_keeps_still_as_it_fills_and_changes_hands(server, open_page, size):
    owner, heir = new_account(server), new_account(server)
    code = open_table([owner, heir], raising=True, private=True)
    page = open_page(f"{server.url}/tables/{code}/", heir, size)
    parts = [place(page, 1), button(page, "Masadan kalk"), page.get_by_label("Masaya yaz")]
    before = [part.bounding_box() for part in parts]
    owner.post(f"/api/tables/{code}/min-rating/", min_rating=1000)
    for seat in 2, 3:
        owner.post(f"/api/tables/{code}/bots/", seat=seat, level="regular")
    expect(page.get_by_text("Masa doldu.")).to_be_visible()
    assert [part.bounding_box() for part in parts] == before
    owner.post(f"/api/tables/{code}/leave/")
    expect(button(page, "Oyunu başlat")).to_be_in_viewport(ratio=1)
    assert [part.bounding_box() for part in parts] == before


def test_chat_follows_new_lines_unless_its_reader_has_scrolled_up(server, open_page):
    reader, talker = new_account(server), new_account(server)
    code = open_table([reader, talker])
    page = open_page(f"{server.url}/tables/{code}/", reader, PHONE)
    log = page.get_by_role("log", name="Sohbet")
    log.scroll_into_view_if_needed()
    with Client(talker, code) as other:
        for number in range(3):
            other.send(do="say", text=f"{'uzun laf ' * 20} {number}")
        expect(log.locator(".chat-line").nth(2)).to_be_in_viewport(ratio=0.9)
        log.evaluate("(log) => log.scrollTo(0, 5)")
        other.send(do="say", text="son söz")
        expect(log).to_contain_text("son söz")
    assert log.evaluate("(log) => log.scrollTop") == 5
    button(page, "Yeni mesaj var").click()
    expect(log.get_by_text("son söz")).to_be_in_viewport()
    expect(button(page, "Yeni mesaj var")).to_be_hidden()
