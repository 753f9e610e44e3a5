"""Every illustrated example of /rules/ says what the engine does."""

import re

import pytest

from game.engine.charges import taken_tile_charge
from game.engine.melds import lay_offs, read_meld, read_pair, swaps
from game.engine.rules import HOUSE_RULES, OKEY_SWAP_CHARGE, OPENING_PAIRS, OPENING_VALUE
from game.engine.scoring import rack_value
from game.engine.tiles import okey_for
from game.match.presets import PRESETS
from ratings.points import rating_changes

INDICATOR = "G4"
OKEY = okey_for(INDICATOR)


def on_table(tiles):
    return read_meld(tiles, OKEY) or read_pair(tiles, INDICATOR)


def total(groups):
    return sum(read_meld(group, OKEY).value for group in groups)


def are_pairs(groups):
    return all(read_pair(group, INDICATOR) for group in groups)


CLAIMS = {
    "okey": lambda rows: okey_for(rows[0][0]) == rows[1][0],
    "run": lambda rows: read_meld(rows[0], OKEY).kind == "run",
    "set": lambda rows: read_meld(rows[0], OKEY).kind == "set",
    "meld": lambda rows: read_meld(rows[0], OKEY) is not None,
    "pair": are_pairs,
    "opening": lambda rows: total(rows) >= OPENING_VALUE,
    "pairs_opening": lambda rows: are_pairs(rows) and len(rows) == OPENING_PAIRS,
    "lay_off": lambda rows: rows[0][0] in lay_offs(on_table(rows[1]), OKEY),
    "swap": lambda rows: rows[0][0] in swaps(on_table(rows[1]), OKEY),
    "rack": lambda rows: len(rows) == 1,
    "taken_for_melds": lambda rows: rows[0][0] in read_meld(rows[1], OKEY).tiles,
    "taken_for_pairs": lambda rows: rows[0][0] in read_pair(rows[1], INDICATOR).tiles,
    "lost_okey": lambda rows: rows[0][0] in swaps(on_table(rows[1]), OKEY),
}
WORTH = {
    "rack": lambda rows: rack_value(rows[0], OKEY),
    "taken_for_melds": lambda rows: taken_tile_charge(rows[0][0], OKEY, "melds"),
    "taken_for_pairs": lambda rows: taken_tile_charge(rows[0][0], OKEY, "pairs"),
    "lost_okey": lambda _: OKEY_SWAP_CHARGE,
}


@pytest.fixture
def page(visitor):
    return visitor.get("/rules/").text


def test_each_example_is_what_the_engine_says(page):
    examples = re.findall(r'<figure[^>]*data-claim="(\w+)"(.*?)</figure>', page, re.DOTALL)
    assert {claim.removeprefix("no_") for claim, _ in examples} == set(CLAIMS)
    for claim, html in examples:
        rows = [tuple(re.findall(r'data-tile="(\w+)"', row)) for row in html.split("tile-row")[1:]]
        assert CLAIMS[claim.removeprefix("no_")](rows) != claim.startswith("no_"), (claim, rows)
        if shown := re.search(r'example-value">(\d+)', html):
            assert int(shown[1]) == WORTH.get(claim, total)(rows), rows
        if written_sum := re.search(r"<figcaption>([\d +]+):", html):
            assert written_sum[1] == " + ".join(str(total([row])) for row in rows)


def test_the_table_of_rating_changes_is_the_formula(page):
    rows = re.findall(r'<th scope="row">(\d+)</th>((?:<td>[^<]+</td>){5})', page)
    assert [hands for hands, _ in rows] == ["3", "5", "7", "9", "11"]
    for hands, cells in rows:
        *solo, partners = re.findall(r"<td>(.*?)</td>", cells.replace("−", "-"))
        assert list(map(int, solo)) == rating_changes(int(hands), [1, 2, 3, 4], False)
        assert partners == f"±{rating_changes(int(hands), [1, 2, 3, 4], True)[0]}"


def test_each_house_rule_is_told_in_full_and_each_preset_leads_to_its_rules(page):
    told = dict(re.findall(r'<dt id="(\w+)">.*?class="in-full">(.*?)</dd>', page, re.DOTALL))
    assert all("<p>" in told[name] for name in (*HOUSE_RULES, "unaided"))
    links = re.findall(r'href="#(\w+)"', page.split('id="presets"')[1].split("</section>")[0])
    assert links == [name for preset in PRESETS.values() for name in preset.switched_on]


def test_the_contents_lead_to_every_chapter(page):
    chapters = re.findall(r'<section class="panel" id="([\w-]+)"', page)
    assert re.findall(r'<li><a href="#([\w-]+)"', page) == chapters != []
