"""Firefox by touch and WebKit by mouse. One file, so that one worker starts each browser once."""

import secrets
import time

import pytest

from tests.support.accounts import Account, new_account
from tests.support.engine_page import OVERHEARD, EnginePage
from tests.support.engines import ENGINES, NotInstalledError
from tests.support.matches import open_table, simple_action, stage_match
from tests.support.screens import PHONES, SCREEN_FAULTS, SETTLE
from tests.support.server import QUICK, Server, wait_for
from tests.support.sockets import Client
from tests.support.table_positions import (
    BOTH_OPENED,
    CAFE,
    CHARGED,
    CHARGED_SCRIPT,
    READY,
    late_hand,
)

PATIENT = {"MINI101_PAUSE_SECONDS": "600", "MINI101_STAND_IN_SECONDS": "600"}
AWAITED_SEQ = (
    """() => document.querySelector('.is-my-turn, .table[data-phase$="over"]')?.dataset.seq"""
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("engines"), OVERHEARD, **QUICK, **PATIENT) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module", params=ENGINES)
def driver(request, tmp_path_factory):
    try:
        with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as running:
            yield running
    except NotInstalledError as missing:
        pytest.skip(str(missing))


@pytest.fixture
def page(driver, site):
    page = EnginePage(driver, site.url)
    page.become(None)
    page.resize(390, 664)
    yield page
    assert page.take_errors() == []


def sign_up(page):
    name = f"Çağrı{secrets.token_hex(3)}"
    page.visit("/accounts/signup/")
    page.type("[name=username]", name)
    for field in "password1", "password2":
        page.type(f"[name={field}]", "demli-bir-cay-101")
    page.tap("form:has([name=password1]) [type=submit]")
    page.wait_for("#open-table")
    page.wait_until("() => document.readyState === 'complete'", what="the lobby's scripts")
    return Account(page.site, None, name, page.driver.get_cookie("sessionid")["value"])


def sit(page, site, deal, script="", **options):
    """Shows seat 0 a staged table. Returns its account and the table's id."""
    accounts = [new_account(site) for _seat in range(4)]
    code = stage_match(site, accounts, deal, script, turn_seconds=120, **options)
    page.become(accounts[0])
    page.visit(f"/tables/{code}/")
    page.settle()
    return accounts[0], code


def play_hand(page, seat):
    """`seat` is the same player's second socket, which only reads."""
    while True:
        seq = int(page.wait_until(AWAITED_SEQ, what="a turn or the hand's end"))
        while seat.seq < seq:
            seat.receive()
        if seat.view["phase"].endswith("over"):
            return
        page.perform(simple_action(seat.view))


def assert_fits_phones(page, within=None):
    for size in reversed(PHONES):
        page.resize(*size)
        assert page.evaluate(SCREEN_FAULTS, within) == [], (within, size)


def test_a_newcomer_signs_up_starts_a_table_and_plays_a_hand(page):
    account = sign_up(page)
    page.tap("#open-table")
    page.type("#new-table [name=turn_seconds]", "120")
    page.tap("#new-table .button-primary")
    page.wait_for("#waiting-table .waiting-actions")
    code = page.driver.current_url.split("/")[-2]
    with Client(account, code) as seat:
        if not seat.snapshot.get("nonce"):  # The browser's share in the deal.
            seat.expect(kind="nonce")
        page.tap('[data-control="fill"]')
        page.tap('[data-control="start"]')
        page.settle()
        page.resize(750, 342)
        play_hand(page, seat)
        assert any(message.get("by") == "player" for message in seat.messages)
    page.wait_for("[data-verdict]")
    assert page.count('[data-verdict="fair"]')
    page.visit(f"/matches/{code}/hands/1/")
    page.wait_for(".table [data-slot]")


def test_dialogs_opening_swapping_and_laying_off(page, site):
    """A random deal may have none of them."""
    account, code = sit(page, site, READY)
    for control in "count", "sheet", "settings":
        page.press(control)
        page.wait_for("dialog")
        assert_fits_phones(page, "dialog")
        page.press("close")
    page.resize(390, 664)
    with Client(account, code) as seat:
        opening = simple_action(seat.view)
        page.perform(opening)
        assert len(seat.until(lambda view: view["melds"])["melds"]) == len(opening["melds"])

    account, code = sit(page, site, READY, f"{BOTH_OPENED}; draw")
    page.perform({"do": "swap", "tile": "G10", "meld": 4})
    page.perform({"do": "lay_off", "tile": "R9", "meld": 0})
    with Client(account, code) as seat:
        melds = [" ".join(meld["tiles"]) for meld in seat.view["melds"]]
    assert (melds[0], melds[4]) == ("R9 R10 R11 R12 R13", "G9 G10 G11")


def test_a_late_hand_fits_phones_and_goes_full_screen(page, site):
    sit(page, site, *late_hand())
    assert_fits_phones(page)
    # Where there is a prefix, as an older iPad has it: alone.
    page.evaluate("""() => {
        if (!document.webkitFullscreenEnabled) return;
        delete Element.prototype.requestFullscreen;
        delete Document.prototype.exitFullscreen;
    }""")
    page.press("full-screen")
    page.wait_for(":fullscreen")
    page.evaluate(SETTLE)
    page.press("settings")
    page.tap("[name=fullScreen]:checked")
    page.wait_for(":root:not(:fullscreen)")


def test_a_hand_s_end_fits_phones(page, site):
    sit(page, site, CHARGED, CHARGED_SCRIPT, **CAFE)
    page.wait_for(".ending [data-verdict]")
    assert_fits_phones(page, ".ending")


def test_the_second_of_two_quick_taps_is_ignored_at_a_waiting_table(page, site):
    owner = new_account(site)
    page.become(owner)
    page.visit(f"/tables/{open_table([owner], private=True)}/")
    page.wait_for("#waiting-table .waiting-actions")
    page.evaluate("""() => {
        const taps = (window.taps = { made: [], heard: 0 });
        addEventListener("click", (click) => taps.made.push(click.timeStamp), { capture: true });
        addEventListener("click", () => taps.heard++);
    }""")

    def tap_twice():
        time.sleep(0.5)  # Or the first would count as the second of the try before.
        page.evaluate("() => Object.assign(window.taps, { made: [], heard: 0 })")
        page.tap(".waiting-status", times=2)
        wait_for(lambda: page.evaluate("() => window.taps.made.length") == 2)
        taps = page.evaluate("() => window.taps")
        # A busy machine may part them, and then they are two taps indeed.
        return taps["made"][1] - taps["made"][0] < 200 and taps

    assert wait_for(tap_twice)["heard"] == 1


def test_a_page_s_errors_are_heard(page):
    page.visit("/rules/")
    # This module fails without the waiting page's elements.
    page.evaluate("""() => new Promise((onload) => document.head.append(Object.assign(
        document.createElement("script"),
        { type: "module", src: "/static/lobby/js/sharing.js", onload },
    )))""")
    assert "TypeError" in wait_for(page.take_errors)[0]
