"""The page takes the rules' numbers and names from the server, and knows none of its own."""

import json

import pytest
from playwright.sync_api import expect

from tests.game.table.forged_views import showing
from tests.support.table_positions import OPENING, READY


def test_warnings_and_fouls_name_the_costs_in_the_view(sit):
    costs = showing(costs={"foul": 55, "flight": 7}, own={"leaving_cost": 7})
    table = sit(READY, f"lay {OPENING}", prepare=costs)
    table.discard("K2")
    expect(table.dialog).to_contain_text("Atarsan 55 ceza")
    table.press("no")
    table.press("collect")
    expect(table.dialog).to_contain_text("Cezası 55.")
    expect(table.control("yes")).to_have_text("Topla (55 ceza)")
    table.press("yes")
    expect(table.notice).to_contain_text(": 55 ceza.")
    expect(table.page.locator(".is-foul")).to_have_text("+55")
    table.press("settings")
    table.press("leave")
    expect(table.dialog).to_contain_text("7 puan kaybedersin")


def test_a_result_keeps_the_cost_that_its_fouls_had(module):
    penalty = {"role": "melds", "base": 34, "factor": 2, "fouls": ["okey"] * 2, "total": 168}
    sums = module("words.js", "(m, penalty) => m.arithmetic(penalty)", penalty)
    assert sums == "Left on the rack: 34 × 2 + 2 × 50 (threw an okey)"


def test_only_the_views_wilds_pair_with_any_tile(module):
    read = """(m, pairs) => pairs.map(
        (tiles) => !!m.readGroup(tiles, { okey: "K2", indicator: "K1", pair_wilds: ["K2"] }))"""
    assert module("rack/reading.js", read, [["R5", "K2"], ["R5", "K1"]]) == [True, False]


@pytest.mark.parametrize(
    ("words", "facts"),
    [
        ({"quick": "<i>Hızlı</i>", "raising": "Katlamalı"}, ["Eşsiz · Puanlı", "<i>Hızlı</i>"]),
        ({}, ["Eşsiz · Puanlı"]),
    ],
)
def test_the_rules_that_are_on_are_named_in_the_pages_words(sit, words, facts):
    rules = json.dumps([{"name": name, "label": label} for name, label in words.items()])
    change = f"textContent = JSON.stringify({rules})" if words else "remove()"

    def prepare(page):
        # The document is parsed by then, and its modules have yet to run.
        page.add_init_script(f"""document.addEventListener("readystatechange",
            () => document.getElementById("rule-words").{change}, {{ once: true }})""")
        showing(quick=True)(page)

    expect(sit(READY, prepare=prepare).page.locator(".facts span")).to_have_text(facts)
