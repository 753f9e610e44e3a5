"""The guided hand, a replay and a review, used as a person uses them."""

import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from config.lib.times import zone_for
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, assert_fits
from tests.support.played import (
    play_careless_match,
    play_long_hand,
    play_reviewed_hand,
    play_with_substitute,
)
from tests.support.table_driver import MouseTable, TouchTable

PHONE, UPRIGHT_PHONE = (640, 360), (360, 640)


def in_english(page):
    page.context.add_cookies(
        [{"name": "django_language", "value": "en", "domain": "127.0.0.1", "path": "/"}]
    )
    page.reload()
    return page


def assert_accessible_at_rest(page):
    """Text that is still fading in has too little contrast."""
    page.evaluate("""Promise.allSettled(document.getAnimations()
        .filter(motion => motion.effect.getComputedTiming().endTime < Infinity)
        .map(motion => motion.finished)).then(() => null)""")
    assert_accessible(page)


class Learner:
    """Knows nothing of the game: it only does what the coach's rings point at."""

    def __init__(self, page, table):
        self.page, self.table = page, table
        self.steps = []

    def step(self):
        ready = '#coach[data-step]:not([data-step=""], [data-step="watch"])'
        return self.page.wait_for_selector(ready).get_attribute("data-step")

    def follow(self):
        page, table, step = self.page, self.table, self.step()
        self.steps.append(step)
        advice = page.locator("#advice")
        assert advice.evaluate("box => box.firstChild.offsetHeight <= box.clientHeight")
        said = advice.text_content()
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        at, goal = page.locator(".ring").all()
        if step in ("welcome", "okey"):
            table.tap(page.locator("#help"))
        elif goal.is_visible():
            (x, y), end = table.point(at), table.point(goal)
            table.hold(at)
            table.move_to(x, y - 14)
            table.move_to(*end)
            table.let_go()
        else:
            table.tap(at)
        if step == "count":
            expect(page.get_by_role("dialog")).to_contain_text("89")
            table.press("close")
        expect(advice).not_to_have_text(said)

    def follow_until(self, step):
        while self.step() != step:
            self.follow()


@pytest.mark.parametrize(("size", "driver"), [((1366, 768), MouseTable), (PHONE, TouchTable)])
def test_a_newcomer_follows_the_coach_to_a_real_match(server, open_page, size, driver):
    page = open_page(f"{server.url}/learn/", size=size, has_touch=driver is TouchTable)
    learner = Learner(page, driver(page))
    learner.follow_until("done")
    assert " ".join(learner.steps) == (
        "welcome okey arrange sort draw sort count discard "
        "take sort lay lay_off lay_off discard draw swap sort lay discard"
    )
    expect(page.locator("#finale[open] #scores")).to_contain_text("−101")
    assert_accessible_at_rest(page)
    assert "sessionid" not in [cookie["name"] for cookie in page.context.cookies()]
    page.get_by_role("link", name="Botlarla gerçek bir oyun oyna").click()
    expect(page).to_have_url(f"{server.url}/accounts/guest/?next=/practice/")


def test_the_coach_copes_with_a_learner_who_does_something_else(server, open_page):
    page = in_english(open_page(f"{server.url}/learn/", size=UPRIGHT_PHONE))
    table = MouseTable(page)
    learner, coach = Learner(page, table), page.locator("#coach")
    learner.follow()
    assert_accessible_at_rest(page)

    table.press("take")
    learner.follow_until("give_back")
    learner.follow_until("discard")
    table.discard("K10")
    expect(table.notice).to_contain_text("You will want that tile")
    expect(table.tile("K10")).to_be_attached()

    page.route("**/learn/move/", lambda route: route.abort(), times=1)
    table.discard("K7")
    expect(table.notice).to_contain_text("cannot be reached")
    page.complaints.clear()
    table.discard("K7")
    expect(coach).to_have_attribute("data-step", "take")

    learner.follow_until("lay")
    table.press("sort-pairs")
    expect(coach).to_have_attribute("data-step", "sort")
    while learner.step() != "done":
        said = page.locator("#advice").text_content()
        page.get_by_role("button", name="Do it for me").click()
        expect(page.locator("#advice")).not_to_have_text(said)
    expect(page.locator("#finale")).to_be_visible()


@pytest.fixture(scope="module")
def past(server):
    """An account, and the path of a match that it has played."""
    account = new_account(server)
    return account, f"/matches/{server.call(play_careless_match, account.id)}/"


def test_a_hand_is_stepped_through_linked_to_and_downloaded(server, open_page, past):
    account, path = past
    page = in_english(open_page(f"{server.url}/players/{account.name}/", size=PHONE))
    page.get_by_role("link", name="All matches and replays").click()
    page.locator(".match-list a").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").first.click()
    record = json.loads(download.value.path().read_text())
    last = len(record["actions"])
    turn_ends = [n for n, a in enumerate(record["actions"], start=1) if a["do"] == "discard"]

    page.get_by_role("link", name="Replay").first.click()
    table, position = MouseTable(page).settle(), page.locator("#position")
    assert sorted(filter(None, table.slots)) == sorted(record["racks"][0])
    expect(page.locator('[data-seat="2"] .tile')).to_have_count(21)
    page.get_by_role("button", name="Next move").click()
    expect(page.locator('[data-pocket="0"] .tile-okey')).to_be_attached()
    expect(table.notice).to_contain_text("101")
    assert_accessible_at_rest(page)
    for name, move in (("Next turn", turn_ends[1]), ("Previous turn", 1), ("Previous move", 0)):
        page.get_by_role("button", name=name).click()
        expect(position).to_have_text(f"{move}/{last}")
    expect(page.locator('[data-pocket="0"] .tile')).to_have_count(0)
    for key, move in (("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0)):
        page.keyboard.press(key)
        expect(position).to_have_text(f"{move}/{last}")
    page.get_by_role("slider").fill(str(last - 2))
    page.get_by_role("button", name="Play the hand").click()
    expect(position).to_have_text(f"{last}/{last}")
    expect(page.get_by_role("button", name="Play the hand")).to_be_visible()

    page.get_by_role("slider").fill("1")
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Bot 3", exact=True).check()
    page.get_by_label("Show all racks").uncheck()
    assert_accessible_at_rest(page)
    link = page.get_by_label("Link to this move").input_value()
    assert link == f"{server.url}{path}hands/1/?move=1&seat=2&racks=own"
    expect(page).to_have_url(link)
    page.goto(link)
    assert sorted(filter(None, table.settle().slots)) == sorted(record["racks"][2])
    expect(position).to_have_text(f"1/{last}")
    expect(page.locator(".seat .tile")).to_have_count(0)


def test_a_review_is_worked_out_and_leads_to_the_move(server, open_page, past):
    account, path = past
    page = open_page(server.url + path, account, size=UPRIGHT_PHONE)
    assert_fits(page)
    assert_accessible_at_rest(page)
    page.get_by_role("button", name="İncele").first.click()
    foul = page.locator('[data-kind="okey"]')
    expect(foul).to_contain_text("Daha iyi hamle", timeout=120_000)
    assert_fits(page)
    assert_accessible_at_rest(page)
    foul.get_by_role("link").click()
    expect(page.locator(".table-notice")).to_contain_text("Ceza: okey attı")
    expect(page.locator(".piece.is-hinted").first).to_be_visible()


@pytest.mark.parametrize("path", ["/rules/", "/fairness/", "/players/{name}/matches/"])
def test_a_page_to_read_fits_a_phone_and_is_accessible(server, open_page, past, path):
    page = open_page(server.url + path.format(name=past[0].name), size=UPRIGHT_PHONE)
    assert_fits(page)
    assert_accessible_at_rest(page)


def boxes(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


@pytest.mark.parametrize("size", [PHONE, UPRIGHT_PHONE])
def test_a_replay_suits_a_thumb_and_its_note_leaves_the_meld_in_sight(server, open_page, size):
    code = server.call(play_reviewed_hand)
    url = f"{server.url}/matches/{code}/hands/1/?move=1&seat=0"
    page = open_page(url, size=size, reduced_motion="reduce")
    note = page.locator(".table-notice")
    expect(note).to_contain_text("İşle: kırmızı 9 (per: kırmızı 6-7-8)")
    expect(page.locator(".meld.is-hinted")).to_have_attribute("data-meld", "3")
    (cover,) = boxes(note)
    for meld in boxes(page.locator(".meld")):
        assert meld["top"] >= cover["bottom"] or meld["bottom"] <= cover["top"]
    controls = boxes(page.locator(".replay-strip :is(a, button, input)"))
    assert len(controls) == 8
    for box in controls:
        assert min(box["width"], box["height"]) >= 44
        assert box["right"] <= size[0]
        assert box["bottom"] <= size[1]


def test_a_very_long_hand_is_replayed_to_its_end(server, open_page):
    code = server.call(play_long_hand, 300)
    page = open_page(f"{server.url}/matches/{code}/hands/1/?move=599", size=PHONE)
    fouls = page.locator('[data-seat="0"] .is-foul')
    expect(fouls).to_have_text(f"+{299 * 101}")
    expect(page.locator(".meld")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(fouls).to_have_text(f"+{300 * 101}")
    page.keyboard.press("End")
    page.get_by_role("button", name="YazBoz").click()
    page.locator(".sheet td button").first.click()
    expect(page.locator(".sheet-sum")).to_contain_text("300 × 101")


def test_the_tables_own_sheet_names_who_held_a_seat_before(server, open_page):
    left, came = new_account(server), new_account(server)
    code = server.call(play_with_substitute, left.id, came.id)
    page = open_page(f"{server.url}/matches/{code}/hands/3/", size=UPRIGHT_PHONE)
    page.get_by_role("button", name="YazBoz").click()
    page.locator(".sheet td button", has_text=left.name).click()
    expect(page.locator(".sheet-sum bdi")).to_have_text(left.name)
    page.goto(f"{server.url}/matches/{code}/")
    assert_fits(page)


def test_times_are_in_the_readers_zone(server, open_page, past):
    account, path = past
    page = open_page(server.url + path, timezone_id="Asia/Kathmandu")
    started = datetime.fromisoformat(page.get_attribute("time", "datetime"))
    local = started.astimezone(ZoneInfo("Asia/Kathmandu"))
    shown = re.compile(rf"^{local.day} \w+ {local:%Y, %H:%M}$")
    expect(page.locator("time")).to_have_text(shown)
    in_english(page).goto(f"{server.url}/players/{account.name}/matches/")
    expect(page.locator("time")).to_have_text(shown)
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    assert started.astimezone(zone_for(cookies)).utcoffset() == local.utcoffset()
