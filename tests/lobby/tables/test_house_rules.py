"""Tables with house rules, unaided or of one hand: who is led there, and what they are told."""

import pytest

from game.match.options import OPTIONS
from game.match.presets import DIFFERENCES, options_of
from game.models import Match
from game.storage.loading import load
from tests.lobby.gathering.test_offers import told
from tests.lobby.invitations.test_inviting import words
from tests.lobby.tables.test_matchmaking import finish
from tests.lobby.tables.test_ways import log_in_for, newcomer, seat  # noqa: F401

EVERYTHING = dict.fromkeys(DIFFERENCES, True)
GAMES = [{"hands": 1}, {"unaided": True}, {"lay_off_limit": True}, options_of("cafe")]


def quick_play(visitor, **wishes):
    answer = visitor.post("/api/quick-play/", **wishes)
    assert answer.status_code == 200, answer.content
    return answer.json()["id"]


def switched_on(card):
    return {name for name in DIFFERENCES if card[name]}


def test_the_card_the_warm_up_and_the_rematch_repeat_the_options(four, new_guest):
    ayse = four[0]
    code = ayse.open(hands=1, **EVERYTHING)
    warm_up = ayse.card(ayse.do("warm-up", code)["id"])
    assert (switched_on(warm_up), warm_up["hands"]) == (set(DIFFERENCES), 3)
    new_guest().do("sit", code)
    ayse.do("start-with-bots", code)
    finish(code)
    again = ayse.card(ayse.do("rematch", code)["id"])
    assert (switched_on(again), again["hands"], again["friendly"]) == (set(DIFFERENCES), 1, False)


def test_one_hand_is_never_rated(four):
    ayse, burak, *others = four
    refused = ayse.post("/api/tables/", hands=1, min_rating=900)
    assert (refused.json()["code"], ayse.table) == ("no_minimum", None)
    code = ayse.open(hands=1)
    assert ayse.refusal("min-rating", code, min_rating=900) == "no_minimum"
    for person in burak, *others:
        person.do("sit", code)
    card = ayse.card(code)
    assert (card["rated"], card["may_be_rated"], card["friendly"]) == (False, False, False)
    ayse.client.cookies["django_language"] = "en"
    assert 'content="1 hand, solo · Friendly · ' in ayse.get(f"/tables/{code}/").text
    ayse.do("start", code)
    match = Match.objects.get(code=code)
    assert (match.rated, match.is_friendly, load(match).friendly) == (False, True, True)
    burak.do("leave", code)
    assert match.participants.get(left=True).change is None


def test_guests_open_and_join_a_table_of_one_hand(new_guest):
    host, other = new_guest(), new_guest("Lale")
    assert quick_play(other, hands=1) != quick_play(host)
    host.do("leave", host.table)
    other.do("leave", other.table)
    assert host.open(hands=1) == quick_play(other, hands=1)


@pytest.mark.parametrize("game", GAMES)
def test_quick_play_and_offers_lead_to_another_game_only_who_asks(four, visitor, game):
    host, plain, asking, second_host = four
    code = host.open(**game)
    by_the_book = quick_play(plain)
    card = plain.card(by_the_book)
    assert (by_the_book != code, card["hands"], switched_on(card)) == (True, 3, set())
    assert told(host, plain) == [None, None]
    visitor("Ece").do("sit", by_the_book)
    assert quick_play(asking, **game) == code
    second_host.open(**game)
    assert told(second_host) == [code]


def test_a_bots_seat_under_other_rules_goes_only_to_who_asks(four):
    host, plain, asking, _ = four
    code = host.open(unaided=True)
    host.do("start-with-bots", code)
    assert quick_play(plain) != code == quick_play(asking, preset="unaided")


def test_a_held_seat_under_other_rules_takes_naming_the_partner(four):
    ayse, burak, *_ = four
    for asker, asked in (ayse, burak), (burak, ayse):
        asker.post(f"/api/friends/{asked.name}/")
    code = quick_play(ayse, preset="cafe", partner="Burak")
    assert "Café penalties." in words(burak)
    burak.do("leave", elsewhere := quick_play(burak))
    assert elsewhere != code == quick_play(burak, partner="Ayşe")


def test_the_list_is_filtered_by_a_preset(four):
    book, cafe = four[0].open(raising=True), four[1].open(**options_of("cafe"))
    four[2].open(**EVERYTHING)
    listed = [four[3].listed(f"preset={name}") for name in ("book", "cafe", "unaided")]
    assert listed == [[book], [cafe], []]


def test_a_table_is_opened_by_a_preset_which_single_rules_overrule(four):
    code = four[0].open(preset="cafe", give_back_penalty=False, unaided=True)
    expected = {"taken_tile_penalty", "okey_swap_penalty", "big_opening_bonus", "unaided"}
    assert switched_on(four[0].card(code)) == expected
    refused = four[1].post("/api/tables/", hands=3, preset="nonsense")
    assert (refused.status_code, refused.json()["field"]) == (400, "preset")


def test_practice_takes_a_preset_and_single_rules(four):
    code = four[0].post("/api/practice/", preset="unaided", lay_off_limit=True).json()["id"]
    assert switched_on(four[0].card(code)) == {"unaided", "lay_off_limit"}
    four[1].client.post("/practice/", {"preset": "unaided"})
    assert switched_on(four[1].card(four[1].table)) == {"unaided"}


def test_the_page_that_asks_before_seating_has_the_table_s_terms(four):
    code = four[0].open(hands=11, partners=True, raising=True, preset="cafe")
    terms = "Bitiş 11, eşli · Katlamalı · Kahve usulü · Hamle süresi 45 sn · Dört kişiyle puanlı"
    assert terms in four[1].get(f"/tables/{code}/sit/").text


def test_each_rule_is_explained_before_sitting_down_also_to_a_substitute(four):
    code = four[0].open(four_pairs_void=True, unaided=True)
    four[1].client.cookies["django_language"] = "en"
    pages = [four[1].get(f"/tables/{code}/{page}").text for page in ("", "sit/")]
    four[0].do("start-with-bots", code)
    for page in *pages, four[1].get(f"/tables/{code}/sit/").text:
        assert page.count("<li data-rule=") == 2
        assert f"<b>Unaided.</b> {OPTIONS['unaided'].hint}" in page


@pytest.mark.parametrize("query", ["", "?informed=1"])
def test_a_log_in_seats_nobody_who_has_not_seen_the_house_rules(four, newcomer, query):  # noqa: F811
    code = four[0].open(unaided=True)
    page = log_in_for(newcomer, f"/tables/{code}/sit/{query}")
    assert 'data-rule="unaided"' in page.text
    assert seat() == ((code, 1) if query else None)
