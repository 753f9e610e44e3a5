"""Slow, dropped and silent connections, two tabs, and people coming and going."""

import json
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.sockets import Client
from tests.support.table_driver import MouseTable
from tests.support.table_positions import BOTH_OPENED, READY, STUCK


class Line:
    """Between a page and the server. While `held` is a list, the page's frames wait in it."""

    def __init__(self, page):
        self.held, self.is_deaf, self.lost, self.connections = None, False, [], 0
        self.is_cut = False  # Nothing reaches the page, on a new connection either.
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, browser_side):
        self.connections += 1
        self.browser_side, self.server_side = browser_side, browser_side.connect_to_server()
        self.held, self.is_deaf = None, False
        browser_side.on_message(self._to_server)
        self.server_side.on_message(self._to_browser)

    def _to_browser(self, text):
        if self.is_deaf or self.is_cut:
            self.lost.append(json.loads(text))
        else:
            self.browser_side.send(text)

    def _to_server(self, text):
        if self.held is None:
            self.server_side.send(text)
        else:
            self.held.append(text)

    def release(self, **changes):
        held, self.held = self.held, None
        for text in held:
            self.server_side.send(json.dumps(json.loads(text) | changes))


@pytest.fixture
def wired(sit):
    """Seat 0's page, about to draw, with its Line and with timers that the test can skip."""
    lines = []

    def prepare(page):
        page.clock.install()
        lines.append(Line(page))

    return sit(READY, BOTH_OPENED, prepare=prepare), lines[0]


def test_moves_show_before_the_server_answers_and_are_put_back_if_refused(wired):
    table, line = wired
    table.perform({"do": "draw"})
    before = table.slots
    line.held = []
    table.play_on_meld({"do": "lay_off", "tile": "R9", "meld": 0})
    table.play_on_meld({"do": "lay_off", "tile": "B10", "meld": 1})
    expect(table.meld(0)).to_have_text("910111213")
    expect(table.meld(1)).to_have_text("10111213")
    line.release(meld=5)
    expect(table.notice).to_contain_text("kırmızı 9")
    expect(table.meld(1)).to_have_text("111213")
    assert table.slots == before

    line.held = []
    table.play_on_meld({"do": "lay_off", "tile": "R9", "meld": 0})
    table.discard("B1")
    line.release()
    expect(table.page.locator('[data-seat="1"].is-on-turn')).to_be_visible()
    expect(table.meld(0)).to_have_text("910111213")


def test_a_dropped_connection_shows_a_banner_and_mends_itself(wired):
    table, line = wired
    table.drag(table.tile("K2"), table.slot(29))
    arranged = table.slots
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000") + 3)
    line.browser_side.close(code=1011)
    expect(table.page.locator('[data-banner="offline"]')).to_be_visible()
    table.press("draw")
    expect(table.notice).to_contain_text("Bağlantı yok")
    table.page.clock.resume()
    expect(table.page.locator(".banner")).to_have_count(0)
    assert table.slots == arranged
    table.draw()
    expect(table.tile("G10")).to_be_attached()


def test_what_is_laid_still_counts_without_a_connection(sit):
    lines = []
    table = sit(
        STUCK, "lay R11 R12 R13 | B11 B12 B13", prepare=lambda page: lines.append(Line(page))
    )
    lines[0].is_cut = True
    lines[0].browser_side.close(code=1011)
    expect(table.page.locator('[data-banner="offline"]')).to_be_visible()
    expect(table.page.locator('[data-total="melds"]')).to_have_text("Seri 72/101")


@pytest.mark.parametrize("did_arrive", [False, True])
def test_a_move_on_a_connection_that_went_silent_counts_once(wired, did_arrive):
    table, line = wired
    line.held, line.is_deaf = None if did_arrive else [], True
    table.draw()
    while line.connections == 1:
        table.page.clock.fast_forward(2000)
    expect(table.tile("G10")).to_be_attached()
    table.perform({"do": "discard", "tile": "B1"})
    expect(table.page.locator(".stock-count")).to_have_text("16")
    expect(table.notice).to_have_count(0)


def test_moves_that_waited_behind_a_lost_one_are_said_to_be_put_back(wired):
    table, line = wired
    line.held, line.is_deaf = [], True
    table.draw()
    table.discard("B1")
    expect(table.tile("B1")).to_have_count(0)
    while line.connections == 1:
        table.page.clock.fast_forward(2000)
    expect(table.notice).to_contain_text("son hamlelerin gitmedi")
    expect(table.tile("B1")).to_be_attached()


def test_a_missed_event_is_noticed(wired):
    table, line = wired
    line.is_deaf = True
    line.server_side.send(json.dumps({"do": "draw", "seq": table.last("snapshot")["seq"]}))
    table.wait_until(lambda: any(message.get("kind") == "move" for message in line.lost))
    line.is_deaf = False
    table.page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.tile("G10")).to_be_attached()
    assert line.connections == 1


def test_two_tabs_stay_in_step(sit):
    first = sit(READY, BOTH_OPENED)
    second = MouseTable(first.page.context.new_page()).visit(first.page.url)
    second.drag(second.control("draw"), second.slot(30))
    expect(first.slot(30)).to_have_attribute("data-holds", "G10")
    first.drag(first.tile("K2"), first.slot(31))
    expect(second.slot(31)).to_have_attribute("data-holds", "K2")
    first.perform({"do": "lay_off", "tile": "G12", "meld": 4})
    expect(second.meld(4)).to_have_text("921112")
    for slot, tile in enumerate(first.slots):
        expect(second.slot(slot)).to_have_attribute("data-holds", tile)


def test_a_tab_saves_its_rack_again_when_another_writes_an_older_one_over_it(sit):
    """Tabs are told of each other's saves late, so one that was not used can write last."""
    table = sit(READY, BOTH_OPENED)
    older = table.page.evaluate("({...localStorage})")
    table.drag(table.tile("K2"), table.slot(31))
    other = table.page.context.new_page()
    other.goto(urljoin(table.page.url, "/rules/"))
    other.evaluate("(older) => { Object.assign(localStorage, older); }", older)
    second = MouseTable(other).visit(table.page.url)
    expect(second.slot(31)).to_have_attribute("data-holds", "K2")


def test_a_player_is_warned_and_leaves_and_an_onlooker_takes_the_seat(server, stage, watch):
    seats, code = stage(READY, "discard G1")
    with Client(seats[1], code):
        onlooker, visitor = watch(new_account(server), code), watch(None, code)
        expect(onlooker.page.locator(".piece .tile-back")).to_have_count(21)
        expect(onlooker.page.locator(".piece [data-tile], [data-control=lay]")).to_have_count(0)

        leaver = watch(seats[0], code)
        rack = sorted(filter(None, leaver.slots))
        leaver.press("settings")
        leaver.press("leave")
        expect(leaver.dialog).to_contain_text("10 puan")
        leaver.press("yes")
        expect(leaver.page).to_have_url(f"{server.url}/")

        expect(visitor.page.locator('[data-seat="0"]')).to_contain_text("Bot 1")
        login = visitor.page.get_by_role("link", name="giriş yap")
        expect(login).to_have_attribute("href", f"/accounts/login/?next=/tables/{code}/")
        onlooker.press("sit")
        onlooker.press("yes")
        expect(onlooker.control("lay")).to_be_visible()
        assert sorted(filter(None, onlooker.slots)) == rack


def test_an_onlooker_sees_that_a_match_waits_for_its_players(stage, watch):
    seats, code = stage(READY)
    with Client(seats[0], code), Client(seats[1], code):
        table = watch(None, code)
        expect(table.page.locator('[data-seat="2"]')).to_contain_text("Bağlantı yok")
    expect(table.page.locator('[data-banner="paused"]')).to_be_visible()
    expect(table.page.get_by_role("timer")).to_have_count(0)


def test_logging_out_elsewhere_ends_the_reconnecting(stage, watch):
    seats, code = stage(READY)
    table = watch(seats[0], code)
    seats[0].post("/accounts/logout/")
    expect(table.page.locator('[data-banner="closed"]')).to_contain_text("Giriş yap")
