"""A match that the server cannot read. The server's side of that is played here by a stand-in."""

import json

import pytest
from playwright.sync_api import expect

from tests.game.table.layout import faults_by_size
from tests.support.browser import assert_accessible
from tests.support.table_driver import MouseTable
from tests.support.table_positions import READY

PARKED = "parked", "Oyun bekletiliyor.", 4503
DAMAGED = "damaged", "Bu oyunun kaydı okunamıyor.", 4404
TURN_SIGNS = ".is-my-turn, .is-on-turn, .is-lit, [role=timer]"
WATCH_BANNERS = """() => {
    window.changes = 0;
    const options = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => changes++).observe(document.querySelector(".messages"), options);
}"""


class Gate:
    """Before the server. While it has a `refusal`, each socket gets that and is closed."""

    def __init__(self, page, refusal=None):
        self.table, self.refusal, self.connections, self.posts = MouseTable(page), refusal, 0, []
        self.answer = {"status": 200, "json": {}}
        page.clock.install()
        page.route_web_socket("**/ws/tables/**", self._connect)
        page.route("**/api/tables/*/*/", self._post)

    def _connect(self, socket):
        self.connections += 1
        self.socket = socket
        if self.refusal:
            self.refuse(self.refusal)
        else:
            socket.connect_to_server()

    def _post(self, route):
        self.posts.append((route.request.method, route.request.url.split("/")[-2]))
        route.fulfill(**self.answer)

    def refuse(self, refusal):
        code, message, closing = self.refusal = refusal
        self.socket.send(json.dumps({"type": "refused", "code": code, "message": message}))
        self.socket.close(code=closing)

    def await_retries(self, count):
        wanted, clock = self.connections + count, self.table.page.clock
        self.table.wait_until(lambda: clock.fast_forward(2000) or self.connections >= wanted)


@pytest.fixture
def visit(server, stage, open_page):
    """Seat 0's page on its turn, or an onlooker's, and its Gate."""

    def visit(refusal=None, is_seated=True):
        seats, code = stage(READY)
        page = open_page("about:blank", seats[0] if is_seated else None, reduced_motion="reduce")
        gate = Gate(page, refusal)
        page.goto(f"{server.url}/tables/{code}/")
        return gate.table if refusal else gate.table.settle(), gate

    return visit


def banner(table, kind="parked"):
    return table.page.locator(f'[data-banner="{kind}"]')


def test_a_match_parked_in_mid_play_stands_still_and_goes_on_by_itself(visit):
    table, gate = visit()
    page = table.page
    assert "Sıra sende" in page.title()
    gate.refuse(PARKED)
    expect(banner(table)).to_contain_text("kimsenin bir kaybı yok")
    expect(page.locator(TURN_SIGNS)).to_have_count(0)
    assert "Sıra sende" not in page.title()
    assert faults_by_size(page, ".banner, .rack-slots, .tools") == {}
    assert_accessible(page)

    page.evaluate(WATCH_BANNERS)
    gate.await_retries(3)
    assert page.evaluate("changes") == 0
    rack = table.slots
    table.discard("B1")
    expect(table.notice).to_contain_text("hamle yapılamaz")
    assert table.slots == rack

    gate.refusal = None
    gate.await_retries(1)
    expect(page.locator(".is-my-turn [role=timer]")).to_be_visible()
    expect(page.locator(".banner")).to_have_count(0)


def test_a_player_who_finds_the_match_parked_may_give_it_up(server, visit):
    table, gate = visit(PARKED)
    expect(banner(table).get_by_role("link")).to_have_attribute("href", "/")
    table.control("give-up").click()
    gate.await_retries(1)
    expect(table.dialog).to_contain_text("herkes için iptal")
    assert gate.posts == []
    table.press("yes")
    expect(table.page).to_have_url(f"{server.url}/")
    assert gate.posts == [("POST", "give-up")]


def test_leaving_a_parked_match_is_giving_it_up_which_may_come_too_late(visit):
    table, gate = visit()
    table.press("settings")
    table.press("leave")
    expect(table.dialog).to_contain_text("10 puan")
    gate.refuse(PARKED)
    expect(table.dialog).to_have_count(0)

    table.press("settings")
    table.press("leave")
    expect(table.dialog).to_contain_text("herkes için iptal")
    gate.answer = {"status": 409, "json": {"code": "not_parked", "message": "Oyun sürüyor."}}
    table.press("yes")
    expect(table.notice).to_have_text("Oyun sürüyor.")
    assert gate.posts == [("POST", "give-up")]
    table.page.complaints[:] = [line for line in table.page.complaints if "409" not in line]


def test_an_onlooker_can_only_wait_and_is_told_why_the_table_closed(visit):
    table, gate = visit(PARKED, is_seated=False)
    expect(banner(table).get_by_role("link")).to_have_attribute("href", "/")
    expect(table.control("give-up")).to_have_count(0)
    gate.refusal = DAMAGED
    gate.await_retries(1)
    expect(banner(table, "closed")).to_contain_text(DAMAGED[1])
    assert table.notice.count() == 0


def test_the_lobby_marks_a_parked_table(server, stage, open_page):
    def parked(text):
        message = json.loads(text)
        for card in message.get("tables", ()):
            card["parked"] = True
        return json.dumps(message)

    def connect(socket):
        socket.connect_to_server().on_message(lambda text: socket.send(parked(text)))

    stage(READY)
    page = open_page("about:blank")
    page.route_web_socket("**/ws/**", connect)
    page.goto(server.url)
    expect(page.locator(".table-card").first).to_contain_text("Oyun durdu")
    expect(page.locator(".table-card").first).not_to_contain_text("Oyun sürüyor")
