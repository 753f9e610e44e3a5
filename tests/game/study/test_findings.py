"""What a review finds. The okey is K2, and `*` stands for it."""

import pytest
from django.utils import translation

from game import bots
from game.engine.actions import action_json, parse_action
from game.engine.hand import play, start_hand, view_of
from game.engine.moves import discard_foul
from game.engine.record import Record
from game.engine.rules import Rules
from game.study.findings import CLEARLY_WORSE, judge, turns_of
from game.study.upholding import upheld
from game.study.wording import note
from tests.support import positions
from tests.support.played import NEARLY_OUT, NEARLY_OUT_SCRIPT

OPENING = "R12 G12 K12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8"
# With these a rack is full, and has no other meld.
LOOSE = "R1 R3 B1 B4 B6 G2 G5 G9 K10"
WHOLE = "R1 R2 R3 | B1 B2 B3 | G1 G2 G3 | R4 B4 G4 | R5 B5 G5 | R7 R8 R9 | B7 B8"


def actions_of(script):
    return [action_json(positions.action(text)) for text in script.split(";")]


def found(deal, script, seat=0):
    turns = turns_of(Record(Rules(), deal, actions_of(script)), seat)
    return {finding["kind"]: finding for turn in turns for finding in judge(turn)}


def after_better(deal, script, finding):
    """The hand if the better move had been played in its place."""
    hand = positions.after(
        start_hand(deal, Rules()), ";".join(script.split(";")[: finding["move"]])
    )
    seat = hand.board.turn.seat
    for action in finding["better"]:
        hand = play(hand, seat, parse_action(action))
    return hand


@pytest.mark.parametrize(
    ("foul", "rack", "script", "move"),
    [
        ("okey", "*", "discard *", 0),
        ("playable", f"{OPENING} R9", f"lay {OPENING}; discard R9", 1),
        ("collect", "R1 R2 R3 G9", "lay R1 R2 R3; collect; discard G9", 0),
    ],
)
def test_a_foul_comes_with_a_way_to_end_the_turn_without_one(foul, rack, script, move):
    deal = positions.deal(rack)
    finding = found(deal, script)[foul]
    assert finding["move"] == move
    board = after_better(deal, script, finding).board
    assert (board.fouls[0], board.turn.seat) == ((), 1)


def test_a_missed_opening():
    deal, script = positions.deal(f"{OPENING} {LOOSE} G13"), "discard R1"
    finding = found(deal, script)["missed_opening"]
    assert after_better(deal, script, finding).board.openings[0].size == 105
    assert "missed_opening" not in found(deal, f"lay {OPENING}; discard R1")


def test_an_opening_that_needed_the_tile_on_the_left():
    short = OPENING.replace("R12", "G13")
    deal = positions.deal(f"{short} {LOOSE}", "", "", "R12", stock="K13", starter=3)
    script = "discard R12; draw; discard R1"
    finding = found(deal, script)["missed_opening"]
    assert (finding["move"], finding["better"][0]) == (1, {"do": "take"})
    assert after_better(deal, script, finding).board.openings[0]


@pytest.mark.parametrize(
    ("thrown", "stock", "move"), [("K13", "B9", 2), ("B9", "K13", 1)], ids=["drawn", "left"]
)
def test_a_missed_finish(thrown, stock, move):
    deal = positions.deal(f"{WHOLE} G12", "", "", thrown, stock=stock, starter=3)
    script = f"discard {thrown}; draw; discard G12"
    findings = found(deal, script)
    assert list(findings) == ["missed_finish"]
    assert findings["missed_finish"]["move"] == move
    assert after_better(deal, script, findings["missed_finish"]).racks[0] == ()


def test_a_finish_is_no_finding():
    assert found(positions.deal(f"{WHOLE} B9 *"), f"lay {WHOLE} B9; discard *") == {}


def test_breaking_up_the_best_meld_is_a_poor_discard():
    deal = positions.deal(f"R13 G13 B13 | B9 B10 B11 | K5 K6 K7 | R7 R8 G11 K4 {LOOSE}")
    finding = found(deal, "discard R13")["poor_discard"]
    assert finding["tile"] == "R13"
    assert finding["loss"] >= CLEARLY_WORSE
    assert found(deal, f"discard {finding['better'][0]['tile']}") == {}


def test_the_expert_agrees_with_itself():
    for seed in range(3):
        deal, actions = positions.seeded_deal(seed), []
        hand = start_hand(deal, Rules())
        while not hand.is_over:
            seat = hand.board.turn.seat
            action = bots.choose("expert", view_of(hand, seat), 0)
            actions.append(action_json(action))
            hand = play(hand, seat, action)
        turns = turns_of(Record(Rules(), deal, actions), seed)
        assert len(turns) > 1
        assert all(finding.get("expert_waits") for turn in turns for finding in judge(turn))


def last_turn(deal, first_turn=""):
    """Seat 0's script up to its last discard, and the hand there. Nobody else puts a tile down."""
    hand, script = positions.after(start_hand(deal, Rules()), first_turn), [first_turn]
    while hand.board.stock > 3 or hand.board.turn[:2] != (0, "play"):
        step = "draw" if hand.board.turn.phase == "draw" else f"discard {safe_tiles(hand)[-1]}"
        hand = positions.after(hand, step)
        script.append(step)
    return ";".join(filter(None, script)), hand


def safe_tiles(hand):
    return [t for t in hand.racks[hand.board.turn.seat] if not discard_foul(hand.board, t)]


def last_findings(deal, script):
    """Of seat 0's last turn, once the others have drawn the rest of the stock."""
    hand = positions.after(start_hand(deal, Rules()), script)
    while not hand.is_over:
        turn = f"draw; discard {hand.stock[0]}"
        hand, script = positions.after(hand, turn), f"{script};{turn}"
    turns = turns_of(Record(Rules(), deal, actions_of(script)), 0)
    return {finding["kind"]: finding for finding in judge(turns[-1])}


@pytest.mark.parametrize("starter", [1, 2, 3])
def test_no_last_discard_is_poor_for_a_player_who_has_not_opened(starter):
    deal = positions.deal(
        f"R13 G13 B13 | B9 B10 B11 | K5 K6 K7 | R7 R8 G11 {LOOSE}", starter=starter
    )
    script, hand = last_turn(deal)
    for tile in set(safe_tiles(hand)):
        assert "poor_discard" not in last_findings(deal, f"{script}; discard {tile}"), tile


def test_a_last_discard_after_opening_is_poor_only_by_what_it_really_lost():
    deal = positions.deal(f"{OPENING} K13 G13 R1 R3 B1 B4 B6 G2 G5 G9", "* *")
    script, _ = last_turn(deal, f"lay {OPENING}")
    assert "poor_discard" not in last_findings(deal, f"{script}; discard G13")
    assert last_findings(deal, f"{script}; discard R1")["poor_discard"]["lost"] == 12


def test_a_last_opening_that_would_cost_more_than_staying_closed_is_not_missed():
    pairs = "R1 R1 B2 B2 G3 G3 K4 K4 R5 R5"
    deal = positions.deal(f"{pairs} R13 B13 G12 K12 R11 B11 G10 K10 R9 B9 G8 K7", "* *")
    script, hand = last_turn(deal)
    assert bots.opening_plan(view_of(hand, 0))
    assert "missed_opening" not in last_findings(deal, f"{script}; discard G8")


def test_an_okey_that_costs_more_on_the_rack_than_thrown_has_no_better_move():
    pairs = "R1 R1 | B2 B2 | G3 G3 | K4 K4 | R5 R5"
    deal = positions.deal(f"{pairs} * R13 B12")
    script, _ = last_turn(deal, f"lay_pairs {pairs}")
    step = turns_of(Record(Rules(), deal, actions_of(f"{script}; discard *")), 0)[-1]
    better = [{"do": "discard", "tile": "R13"}]
    foul = {"kind": "okey", "move": step[-1].number, "better": better, "tile": "K2"}
    assert upheld([foul], step) == [foul | {"better": []}]


def test_a_lay_off_names_its_meld():
    finding = found(NEARLY_OUT, NEARLY_OUT_SCRIPT)["playable"]
    with translation.override("en"):
        assert "Lay off: red 9 (meld: red 6-7-8)" in note(finding, "K2")
