"""Hints, refusals, banners and what was missed, over the fullest table at every size."""

import json

import pytest
from playwright.sync_api import expect

from tests.game.table.layout import SIZES, layout_faults
from tests.game.table.test_connection import Line
from tests.support.accounts import new_account
from tests.support.browser import assert_accessible
from tests.support.matches import stage_match
from tests.support.screens import PHONES
from tests.support.table_positions import BOTH_OPENED, READY, fullest

UNCOVERED = """.banner, .table-notice, .board, .pocket, .middle, .actions, .tools, .sorter, .total,
    .rack-slots"""
SIDES = "buttons => buttons.flatMap((button) => [button.offsetWidth, button.offsetHeight])"
LONGEST_HINT = "Şimdi 180 sayıyla aç, çünkü beklemenin riski kazancından büyük: " + "; ".join(
    ["kırmızı 11, kırmızı 12, kırmızı 13"] * 7
)
COLLECT = {"kind": "move", "by": "bot", "action": {"do": "collect"}, "foul": "collect", "cost": 101}
DISCARD = {"kind": "move", "by": "bot", "action": {"do": "discard", "tile": "R5"}}
MISSED = [
    COLLECT,
    DISCARD | {"foul": "playable", "cost": 101, "opening": {"kind": "melds", "size": 108}},
    {"kind": "hand_end", "score": 404},
]


class ForgedLine(Line):
    """Its snapshots say that a good deal was missed."""

    def _to_browser(self, text):
        message = json.loads(text)
        if message["type"] == "snapshot":
            message["own"]["missed"] = [item | {"seq": 1, "hand": 1} for item in MISSED]
        super()._to_browser(json.dumps(message))


def faults_at(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return layout_faults(page, UNCOVERED, ".meld")


def assert_nothing_is_covered(page):
    for size in SIZES + PHONES:
        assert faults_at(page, size) == [], size
        assert min(page.eval_on_selector_all(".messages button", SIDES), default=32) >= 32


def test_no_message_covers_a_meld_the_rack_or_a_control(sit):
    lines = []
    table = sit(*fullest(0), prepare=lambda page: lines.append(ForgedLine(page)))
    page, (line,) = table.page, lines
    expect(page.locator(".banner")).to_have_count(0)
    expect(table.notice).to_contain_text("İşlek atıldı: 101 ceza. Elin açıldı: Seri 108.")
    assert_nothing_is_covered(page)
    page.set_viewport_size({"width": 360, "height": 640})
    assert layout_faults(page, ".table-notice, .seat", ".meld") == []
    hint = {"type": "hint", "seq": 10_000, "action": {"do": "draw"}, "why": LONGEST_HINT}
    line.browser_side.send(json.dumps(hint))
    expect(table.notice).to_have_text(LONGEST_HINT)
    assert_nothing_is_covered(page)

    line.is_cut = True
    line.browser_side.close(code=1011)
    expect(page.locator('[data-banner="offline"]')).to_contain_text("10 puan")
    assert_nothing_is_covered(page)
    assert faults_at(page, (802, 293)) == []
    table.press("draw")
    expect(page.locator('[data-tone="refusal"]')).to_be_visible()
    assert faults_at(page, (802, 293)) == []


def test_a_refusal_moves_no_meld(sit):
    table, places = sit(READY, BOTH_OPENED), {}
    expect(table.page.locator(".banner")).to_have_count(0)
    for size in SIZES + PHONES:
        assert faults_at(table.page, size) == []
        places[size] = table.meld(0).bounding_box()
    for size, place in places.items():
        table.control("undo").dispatch_event("click")
        expect(table.notice).to_be_visible()
        assert faults_at(table.page, size) == []
        assert table.meld(0).bounding_box() == pytest.approx(place, abs=1), size


def test_a_hint_outlasts_news_of_others_and_can_be_closed(server, watch):
    seats = [new_account(server), new_account(server), "regular", "regular"]
    code = stage_match(server, seats, READY, turn_seconds=120)
    table = watch(seats[0], code)
    expect(table.page.locator(".banner")).to_have_count(0)
    table.press("hint")
    expect(table.page.locator(".is-hinted").first).to_be_visible()
    hint = table.notice.text_content()
    assert_accessible(table.page)
    seats[1].post(f"/api/tables/{code}/leave/").raise_for_status()
    expect(table.page.locator('[data-seat="1"]')).to_have_attribute("data-state", "free")
    expect(table.notice).to_have_text(hint)
    table.press("close-hint")
    expect(table.page.locator(".table-notice, .is-hinted")).to_have_count(0)
