"""The sockets that a table's page keeps open, which the load benchmark mirrors."""

from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.matches import open_table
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
