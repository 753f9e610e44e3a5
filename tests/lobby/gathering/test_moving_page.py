"""An account in a warm-up and a guest at another table find each other, in a browser."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.lobby.test_pages import PHONE, button
from tests.support.accounts import new_account
from tests.support.countdown import skip
from tests.support.matches import open_table


def close_public_tables():
    from lobby.tables.finding import listed_tables
    from lobby.tables.seating import close

    for table in listed_tables().filter(match__status="waiting"):
        close(table)


def test_the_account_moves_to_the_guests_table_at_a_tap(server, open_page):
    server.call(close_public_tables)
    account, guest = new_account(server), new_account(server, is_guest=True)
    page = open_page(f"{server.url}/tables/{open_table([account])}/", account, PHONE)
    button(page, "Beklerken ısın").click()
    expect(page.locator("#real-table")).to_be_visible()
    code = open_table([guest], friendly=True)
    guests = open_page(f"{server.url}/tables/{code}/", guest, PHONE)
    expect(guests.get_by_role("link", name="Üye ol, katıl")).to_be_visible()
    expect(page.locator(".elsewhere")).to_contain_text("Puansız")
    rows = [page.locator(part).bounding_box() for part in ("#real-table", ".elsewhere", "#table")]
    assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(rows))
    button(page, "Oraya geç").click()
    page.wait_for_url(f"**/tables/{code}/")
    expect(guests.locator("#waiting-table")).to_contain_text(account.name)
    expect(guests.locator(".elsewhere")).to_have_count(0)
    for tab in (page, guests):
        tab.goto("about:blank")
    for one in (account, guest):
        one.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_double_tap_that_closes_the_offer_does_not_start_the_match_beneath(server, open_page):
    server.call(close_public_tables)
    account, guest = new_account(server), new_account(server, is_guest=True)
    code = open_table([account])
    server.call(skip, code, 60)
    warm_up = account.post(f"/api/tables/{code}/warm-up/").json()["id"]
    page = open_page(f"{server.url}/tables/{warm_up}/", account, (568, 320))
    open_table([guest], friendly=True)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    closer = page.locator(".elsewhere button").last
    expect(closer).to_have_text("×")
    cross, start = closer.bounding_box(), page.locator(".real-go").bounding_box()
    left = max(cross["x"], start["x"])
    assert left + 4 < min(box["x"] + box["width"] for box in (cross, start))
    page.mouse.dblclick(left + 2, cross["y"] + cross["height"] / 2, delay=50)
    expect(page.locator(".elsewhere")).to_have_count(0)
    assert not posts
    page.goto("about:blank")
    server.call(close_public_tables)
