"""The table on a page of another's, fed by something that is not a socket."""

from playwright.sync_api import expect

from tests.game.table.layout import PARTS, faults_by_size
from tests.support.browser import assert_accessible
from tests.support.sockets import Client
from tests.support.table_driver import MouseTable
from tests.support.table_positions import READY

MOUNT = """import { mountTable } from "./table.js";
window.sent = [];
window.mount = (snapshot, options) => mountTable(document.getElementById("table"), {
    send: (message) => sent.push(message) > 0,
    on: (type, handler) => void (type === "snapshot" && handler(snapshot)),
}, options);"""


def test_a_read_only_table_shows_all_four_racks_and_sends_nothing(server, stage, open_page):
    seats, code = stage(READY, bots=True)
    with Client(seats[0], code) as player:
        snapshot = player.snapshot
    snapshot["view"]["racks"] = READY.racks
    page = open_page("about:blank", reduced_motion="reduce")
    page.route(
        "**/game/js/page.js", lambda r: r.fulfill(body=MOUNT, content_type="text/javascript")
    )
    page.goto(f"{server.url}/tables/{code}/")
    options = {"readOnly": True, "clock": False, "leave": False, "fairness": False}
    page.evaluate("([snapshot, options]) => void mount(snapshot, options)", [snapshot, options])

    table = MouseTable(page).settle()
    expect(page.locator(".seat .tile[data-tile]")).to_have_count(63)
    expect(page.get_by_role("timer")).to_have_count(0)
    before = table.slots
    assert sorted(filter(None, before)) == sorted(READY.racks[0])
    table.drag(table.tile("B1"), page.locator('[data-pocket="0"]'))
    page.keyboard.press("x")
    assert (table.slots, page.evaluate("sent")) == (before, [])
    assert faults_by_size(page, PARTS) == {}
    assert_accessible(page)
