"""The end of a hand and of a match, YazBoz, and looking up the rules, on a phone."""

import math
import re

from playwright.sync_api import expect

from game.engine.rules import HOUSE_RULES
from tests.game.table.forged_views import showing
from tests.game.table.layout import longest_names
from tests.support.browser import assert_accessible
from tests.support.screens import PHONES, SETTLE, resize, screen_faults
from tests.support.table_positions import CAFE, CHARGED, CHARGED_SCRIPT, READY, fullest

SIZES = [*PHONES, (640, 360), (360, 640)]
HIDDEN_PIXELS = """(parts) => parts.map((part) => part.scrollHeight - part.clientHeight)
    .filter((pixels) => pixels > 2)"""
# The page takes a deal that it was not there for on trust, and a staged one would fail its check.
UNSEEN = "Storage.prototype.getItem = () => null"


def faults(page, within=None):
    return screen_faults(page, within, SIZES)


def unseen(page):
    page.add_init_script(UNSEEN)


def worked_out(text):
    """The value of such as "Bitti: −101 × 2 − 101 (büyük açış ödülü)"."""
    figures = re.sub(r" \(.*?\)+", "", text.split(": ", 1)[1])
    terms = figures.replace(" − ", " + -").replace("−", "-").split(" + ")
    return sum(math.prod(map(int, term.split(" × "))) for term in terms)


def test_a_hands_end_leads_with_the_winner_and_names_each_charge(stage, watch):
    seats, code = stage(CHARGED, CHARGED_SCRIPT, **CAFE)
    table = watch(seats[1], code, prepare=unseen)
    page, names = table.page, [seat.name for seat in seats]
    expect(page.locator(".ending h2")).to_have_text(f"{names[3]} okey atarak bitti: cezalar ×2")
    expect(page.locator(".own-score b")).to_have_text("+635")
    sums = page.locator(".why").all_text_contents()
    assert sums[1] == (
        "Açamadı: 202 × 2 + 101 (aldığı kırmızı 9'u geri bıraktı)"
        f" + 130 (attığı yeşil 13 ile {names[2]} açtı)"
    )
    assert sums[2].endswith(f"− 101 (büyük açış ödülü) + 101 (okeyini {names[3]} aldı)")
    assert list(map(worked_out, sums)) == table.view["sheet"][0]

    explanation = page.locator(".verdict p")
    expect(explanation).to_be_hidden()
    assert faults(page, ".ending") == {}
    resize(page, 802, 293)
    assert page.locator(".lead, .results").evaluate_all(HIDDEN_PIXELS) == []
    page.click(".verdict summary")
    expect(explanation).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    table.press("sheet")
    table.dialog.get_by_role("button", name="635").click()
    expect(page.locator(".sheet-sum")).to_have_text(f"{names[1]}{sums[1]} = 635")


def test_the_longest_results_fit_a_phone(stage, watch):
    options = {"names": longest_names(), "hands": 11, "partners": True, **CAFE}
    seats, code = stage(CHARGED, CHARGED_SCRIPT, **options)
    table = watch(seats[1], code)
    page, view = table.page, table.view
    expect(page.locator('[data-verdict="unfair"]')).to_be_in_viewport(ratio=1)
    assert faults(page, ".ending") == {}

    outcome = {"void": False, "places": [3, 1, 3, 1], "changes": [-11, 11, -11, 11]}
    played = {name: view[name] * 12 for name in ("sheet", "sheet_names", "results")}
    played["sheet_names"][10] = [None, "önceki", *view["sheet_names"][0][2:]]
    ended = {"hand": 12, "hands": 12, "void_hands": 1, "phase": "match_over", "outcome": outcome}
    showing(**played, **ended, totals=[4848, 7620, 1234, -3636])(page)
    table.visit(page.url)
    expect(page.locator(".own-score")).to_contain_text("Puan +11")
    assert faults(page, ".ending") == {}
    table.press("flip")
    assert faults(page, ".ending") == {}
    table.press("sheet")
    table.dialog.get_by_role("button", name="önceki").click()
    expect(page.locator(".sheet-sum bdi")).to_have_text("önceki")
    assert faults(page) == {}
    resize(page, 802, 293)
    for row in page.locator(".sheet :is(thead, tfoot) tr").all():
        expect(row).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    notch = {"left": 59, "right": 59, "bottom": 21}
    page.context.new_cdp_session(page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": notch}
    )
    page.evaluate(SETTLE)
    for box in (page.locator(part).bounding_box() for part in (".table-dialog", ".ending")):
        assert 59 <= box["x"] < box["x"] + box["width"] <= 802 - 59
        assert box["y"] + box["height"] <= 293 - 21


def test_a_void_hand_says_so_and_adds_a_row_to_the_sheet(stage, watch):
    seats, code = stage(*fullest(4), four_pairs_void=True)
    table = watch(seats[0], code, prepare=unseen)
    expect(table.page.locator(".ending h2")).to_contain_text("El iptal oldu")
    assert faults(table.page, ".ending") == {}
    table.press("sheet")
    expect(table.dialog.locator("tbody tr")).to_have_text(["1İptal", "2", "3", "4ek"])
    table.dialog.get_by_role("button", name="İptal").click()
    expect(table.page.locator(".sheet-note")).to_contain_text("herkes çift açtı")
    assert faults(table.page) == {}


def test_a_match_of_one_hand_ends_on_one_panel(stage, watch):
    seats, code = stage(CHARGED, CHARGED_SCRIPT, hands=1, **CAFE)
    table = watch(seats[3], code, prepare=unseen)
    ending = table.page.locator('[data-ending="match"]')
    expect(ending.locator("h2")).to_have_text(
        f"Oyunu kazandın! {seats[3].name} okey atarak bitti: cezalar ×2"
    )
    expect(ending.locator(".place")).to_have_text(["1", "2", "3", "4"])
    expect(ending.locator(".score")).to_have_text(["−303", "76", "404", "635"])
    expect(ending.locator(".why")).to_have_count(4)
    expect(table.control("flip")).to_have_count(0)
    assert faults(table.page, ".ending") == {}

    replay = table.page
    replay.get_by_role("link", name="Tekrarını izle").click()
    table.settle()
    replay.keyboard.press("End")
    expect(replay.locator("#caption")).to_contain_text(f"okeyini {seats[3].name} aldı")
    replay.click("#open-menu")
    assert faults(replay) == {}
    resize(replay, 802, 293)
    expect(replay.locator("#review")).to_be_in_viewport(ratio=1)


def test_a_table_that_differs_says_so_once_and_lists_its_rules(stage, watch):
    rules = dict.fromkeys([*HOUSE_RULES, "raising", "partners"], True)
    seats, code = stage(READY, **rules)
    table = watch(seats[0], code)
    page = table.page
    expect(page.locator(".rules-news")).to_contain_text("10 masa kuralı")
    assert faults(page, ".messages") == {}
    table.press("rules-news")
    expect(table.dialog.locator("dt")).to_have_count(11)
    expect(table.dialog.get_by_role("link")).to_have_attribute("target", "_blank")
    assert faults(page) == {}
    assert_accessible(page)

    table.visit(page.url)
    expect(table.control("rules")).to_contain_text("Katlamalı · 10 masa kuralı")
    expect(page.locator(".rules-news")).to_have_count(0)
    assert faults(page, ".facts") == {}
    table.discard("K2")
    assert faults(page) == {}
    table.press("no")
    for control in "rules", "settings", "count", "sheet":
        table.press(control)
        expect(table.dialog).to_be_visible()
        assert (control, faults(page)) == (control, {})
        table.press("close")


def test_the_report_of_what_was_missed_has_the_charges(stage, watch):
    charges = [
        {"seat": 3, "rule": "taken_tile_penalty", "amount": 70, "by": 0, "tile": "R7"},
        {"seat": 0, "rule": "big_opening_bonus", "amount": -101, "by": 0, "tile": None},
        {"seat": 0, "rule": "okey_swap_penalty", "amount": 101, "by": 1, "tile": None},
    ]
    move = {"hand": 1, "kind": "move", "by": "bot", "action": {"do": "discard", "tile": "G1"}}
    missed = [move | {"seq": seq, "charges": [charge]} for seq, charge in enumerate(charges)]
    seats, code = stage(READY, names=longest_names(), **CAFE)
    table = watch(seats[0], code, prepare=showing(own={"missed": missed}))
    expect(table.notice).to_contain_text("Ek ceza: +101. Ödül: −101.")
    table.press("missed")
    expect(table.dialog.locator(".charge").first).to_have_text(
        f"{seats[3].name} ek ceza yedi (70): attığı kırmızı 7 ile {seats[0].name} açtı."
    )
    assert faults(table.page) == {}
