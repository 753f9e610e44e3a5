"""Replays, the match's page and reviews at a table with house rules. The okey is K2."""

import random
from functools import reduce

import pytest

from game import bots
from game.engine.actions import action_json, parse_action
from game.engine.hand import play, start_hand, view_of
from game.engine.moves import move
from game.engine.record import Record
from game.engine.rules import Rules
from game.study.findings import judge, turns_of
from game.study.tasks import work_out_review
from tests.game.study.test_findings import LOOSE, OPENING, actions_of
from tests.game.study.test_replays import views_of
from tests.support import positions
from tests.support.played import NEARLY_OUT, NEARLY_OUT_SCRIPT, PlayedMatch
from tests.support.table_positions import CAFE, CHARGED, CHARGED_SCRIPT, fullest

BIG = "R11 R12 R13 | B11 B12 B13 | K11 K12 K13"  # 108, and 171 with the two below
MORE = "G11 G12 G13 | G8 G9 G10"


def found(deal, script, seat=0, **rules):
    turns = turns_of(Record(Rules(**rules), deal, actions_of(script)), seat)
    return {finding["kind"]: finding for turn in turns for finding in judge(turn)}


def test_charges_are_in_the_replay_the_sheet_and_the_review(visitor, people):
    played = PlayedMatch(people[:4], CHARGED, hands=1, **CAFE).finish_hand(CHARGED_SCRIPT)
    path = f"/matches/{played.code}/"
    counts = [len(view["charges"]) for view in views_of(visitor.get(f"{path}hands/1/"))]
    assert counts == [0, 0, 0, 1, 1, 1, 1, 1, 3, 3, 3, 3, 5]
    page = visitor.get(path).text
    assert "1 hand, solo" in page
    assert "bora pays 130: cem opened with the green 13 that they threw." in page
    assert "cem pays 101: deniz swapped out their okey." in page
    assert ">Café penalties</span>" in visitor.get("/players/bora/matches/").text
    work_out_review(played.match.reviews.create(hand=1, seat=1).pk)
    review = visitor.get(f"{path}hands/1/review/1/").text
    assert "Took a tile and gave it back" in review
    assert "bora pays 101 for giving back the red 9." in review


def test_a_void_hand_is_shown_as_void_and_its_fouls_cost_nothing(visitor, people):
    deal, script = fullest(4)
    played = PlayedMatch(people[:4], deal, four_pairs_void=True)
    path = f"/matches/{played.finish_hand(f'lay_pairs R4 R4; collect; {script}').code}/"
    *_, before, last = views_of(visitor.get(f"{path}hands/1/"))
    assert (before["hands"], last["hands"], last["results"][0]["void"]) == (3, 4, True)
    assert "Void: all four opened with pairs" in visitor.get(path).text
    work_out_review(played.match.reviews.create(hand=1, seat=0).pk)
    review = visitor.get(f"{path}hands/1/review/0/").text
    assert "Foul: collected" in review
    assert "nothing in it was scored" in review
    assert "It cost" not in review


def test_a_replay_closes_an_end_for_one_turn(visitor, people):
    deal = positions.deal(f"{BIG} R10 R9 G1")
    script = f"lay {BIG}; lay_off R10 0; lay_off R9 0; discard G1"
    played = PlayedMatch(people[:4], deal, lay_off_limit=True).finish_hand(script)
    views = views_of(visitor.get(f"/matches/{played.code}/hands/1/"))
    assert [view["melds"][0].get("closed") for view in views[1:5]] == [None, None, ["low"], None]


def test_a_finish_that_a_rule_forbade_was_not_missed():
    script = NEARLY_OUT_SCRIPT.replace("discard R9", "discard G8")
    assert "missed_finish" in found(NEARLY_OUT, script)
    # Laid with its run, the R9 needs no lay-off.
    waiting = found(NEARLY_OUT, script, wait_to_lay_off=True)["missed_finish"]
    assert [action["do"] for action in waiting["better"]] == ["lay", "discard"]

    # Seat 1 holds 21 tiles in melds that are worth less than 101.
    low = "R1 R2 R3 | R1 R2 R3 | B1 B2 B3 | B1 B2 B3 | G1 G2 G3 | G1 G2 G3 | K3 K4 K5"
    deal = positions.deal(f"{BIG} G7", low, stock="G9")
    script = f"lay {BIG}; discard G7; draw; discard G9"
    assert "missed_finish" in found(deal, script, 1)
    assert "missed_finish" not in found(deal, script, 1, strict_from_hand=True)


def test_giving_back_is_a_finding_only_where_it_is_charged():
    deal = positions.deal("R9", f"{LOOSE} G13", stock="K5")
    script = "discard R9; take; give_back; draw; discard G13"
    finding = found(deal, script, 1, give_back_penalty=True)["give_back"]
    assert (finding["move"], finding["cost"], finding["better"]) == (1, 101, [{"do": "draw"}])
    assert "give_back" not in found(deal, script, 1)


def test_a_bonus_is_missed_only_if_the_rack_could_earn_it():
    deal, script = positions.deal(f"{BIG} | {MORE} | B1"), f"lay {BIG}; discard B1"
    assert found(deal, script, big_opening_bonus=True)["missed_bonus"]["cost"] == 101
    assert "missed_bonus" not in found(deal, script)
    assert "missed_bonus" not in found(deal, f"lay {MORE}; {script}", big_opening_bonus=True)
    small = positions.deal(f"{OPENING} {LOOSE} G13")
    assert "missed_bonus" not in found(small, f"lay {OPENING}; discard R1", big_opening_bonus=True)


def test_a_poor_discard_says_what_the_neighbours_opening_cost():
    short = OPENING.replace("R12", "B5")
    deal = positions.deal(f"{short} {LOOSE} G13", f"{BIG.replace('B11', '')} G1")
    script = f"discard B11; take; lay {BIG}; discard G1"
    assert found(deal, script, taken_tile_penalty=True)["poor_discard"]["charged"] == 110
    assert "charged" not in found(deal, script)["poor_discard"]


@pytest.mark.parametrize("seed", range(6))
def test_each_better_move_is_legal_and_does_what_it_claims_under_any_mix(seed):
    rng = random.Random(seed)
    rules = Rules(*(rng.random() < 0.6 for _ in Rules._fields))
    deal = positions.seeded_deal(seed)
    hand, actions = start_hand(deal, rules), []
    while not hand.is_over:
        view = view_of(hand, hand.board.turn.seat)
        action = bots.choose("regular", view, 0)
        # Every other seat dawdles, and so misses its chances.
        if view.seat % 2 and not view.board.turn.placed and rng.random() < 0.7:
            is_drawing = view.board.turn.phase == "draw"
            text = "draw" if is_drawing else f"discard {rng.choice(view.rack)}"
            action = action if view.board.turn.taken else positions.action(text)
        actions.append(action_json(action))
        hand = play(hand, view.seat, action)
    record = Record(rules, deal, actions)
    findings = [(t, f) for seat in (1, 3) for t in turns_of(record, seat) for f in judge(t)]
    assert findings
    for turn, finding in findings:
        better = [parse_action(data) for data in finding["better"] if data["do"] != "draw"]
        seat, rack, board = reduce(move, better, turn[finding["move"] - turn[0].number].before)
        assert finding["kind"] != "missed_finish" or not rack
        assert finding["kind"] != "missed_opening" or board.openings[seat] or len(rack) == 1
