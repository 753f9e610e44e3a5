"""From the waiting room through two warm-ups to the real match, without loading a page."""

from playwright.sync_api import expect

from tests.lobby.test_pages import button
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import open_table
from tests.support.sockets import Client


def end_match(code):
    from game import services
    from game.match.seating import void
    from game.models import Match

    services._change(Match.objects.get(code=code), lambda state: void(state.moved_at))


def assert_panel_covers_nothing(page):
    panel, felt = (page.locator(part).bounding_box() for part in ("#real-table", "#table"))
    assert panel["x"] + panel["width"] <= felt["x"] or panel["y"] + panel["height"] <= felt["y"]
    assert page.locator("[data-slot]").first.bounding_box()["width"] >= 32


def test_the_owner_warms_up_sees_the_table_fill_and_starts_it(server, open_page):
    owner, friend = new_account(server), new_account(server)
    code = open_table([owner], private=True)
    page = open_page(f"{server.url}/tables/{code}/", owner, (750, 342))
    page.evaluate("window.isSamePage = true")
    expect(button(page, "Beklerken ısın")).to_be_in_viewport(ratio=1)
    button(page, "Beklerken ısın").click()
    expect(page.locator("[data-holds]").first).to_be_visible()
    assert_panel_covers_nothing(page)

    first = page.url.split("/")[-2]
    assert code not in friend.get(f"/tables/{first}/").text
    with Client(owner, first) as tab:
        server.call(end_match, first)
        tab.send(do="nonce", value="ab")  # The server catches up when it next writes.
        button(page, "Yeniden ısın").click()
    page.wait_for_url(lambda url: first not in url)

    page.set_viewport_size({"width": 390, "height": 664})
    friend.post(f"/api/tables/{code}/sit/")
    expect(page.locator("#real-table")).to_contain_text(friend.name)
    for seat in 2, 3:
        owner.post(f"/api/tables/{code}/bots/", seat=seat, level="regular")
    expect(page.locator("#real-table")).to_contain_text("Masan doldu")
    expect(page.locator(".table.is-upright [data-holds]").first).to_be_visible()
    assert_panel_covers_nothing(page)
    expect(page.locator("#notice-bar")).to_be_empty()
    button(page, "Başlat").click()
    expect(page.get_by_role("dialog", name="Oyun başlıyor!")).to_be_visible()
    expect(page.locator("[data-seat='1']")).to_contain_text(friend.name)
    assert (page.url, page.evaluate("window.isSamePage")) == (f"{server.url}/tables/{code}/", True)
    witness = page.evaluate(f"JSON.parse(localStorage['mini101:match:{code}:deal:1']).value")
    assert witness["isStored"]
    for account in (owner, friend):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_removed_player_goes_back_and_is_told_why(server, open_page):
    owner, player = new_account(server), new_account(server)
    code = open_table([owner, player], private=True)
    warm = player.post(f"/api/tables/{code}/warm-up/").json()["id"]
    page = open_page(f"{server.url}/tables/{warm}/", player, reduced_motion="reduce")
    expect(page.locator("[data-holds]").first).to_be_visible()
    assert_accessible(page)
    owner.post(f"/api/tables/{code}/remove/", seat=1)
    page.wait_for_url(f"**/tables/{code}/")
    expect(page.locator("#notice-bar")).to_contain_text("Masa sahibi")
    owner.post(f"/api/tables/{code}/leave/")
