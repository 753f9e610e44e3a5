"""The sockets that a table's page keeps open, which the load benchmark mirrors."""

from playwright.sync_api import expect

from tests.game.table.test_connection import Line
from tests.support.accounts import new_account
from tests.support.matches import open_table, stage_match
from tests.support.server import wait_for


def test_a_match_with_other_people_takes_one_socket_until_it_is_left(server, open_page):
    owner, other = new_account(server), new_account(server)
    code = open_table([owner, other, "regular", "regular"], turn_seconds=120)
    page, sockets = open_page("about:blank", other), []
    page.on("websocket", lambda socket: sockets.append(socket))

    def comes_to_have(*paths):
        def has_them():
            page.evaluate("0")  # Playwright hears of sockets only during its calls.
            urls = [socket.url for socket in sockets if not socket.is_closed()]
            return sorted(url.split("/")[4] for url in urls) == list(paths)

        wait_for(has_them, what=f"sockets at {paths}")

    page.goto(f"{server.url}/tables/{code}/")
    comes_to_have("me", "tables")
    owner.post(f"/api/tables/{code}/start/").raise_for_status()
    expect(page.locator("#table .tile").first).to_be_visible()
    comes_to_have("tables")

    sockets.clear()
    page.reload()
    expect(page.locator("#table .tile").first).to_be_visible()
    comes_to_have("tables")
    other.post(f"/api/tables/{code}/leave/").raise_for_status()
    comes_to_have("me", "tables")
    owner.post(f"/api/tables/{code}/leave/")


def test_a_page_that_missed_the_others_leaving_shows_an_invitation(server, open_page):
    owner, other, friend = (new_account(server) for _ in range(3))
    code = stage_match(server, [owner, other, "regular", "regular"], turn_seconds=120)
    page = open_page("about:blank", owner)
    line = Line(page)
    page.goto(f"{server.url}/tables/{code}/")
    expect(page.locator("#table .tile").first).to_be_visible()

    line.is_deaf = True
    other.post(f"/api/tables/{code}/leave/").raise_for_status()
    wait_for(lambda: page.evaluate("0") or any(lost.get("kind") == "leave" for lost in line.lost))
    elsewhere = open_table([friend])
    friend.post(f"/api/tables/{elsewhere}/invite/", username=owner.name).raise_for_status()
    line.browser_side.close()
    expect(page.locator("#notice-bar [data-action=leaveBots]")).to_be_visible()
    owner.post(f"/api/tables/{code}/leave/")
    friend.post(f"/api/tables/{elsewhere}/leave/")
