"""The guided hand's endpoint. These tests have no database, so it cannot be using one."""

import random

import pytest

from config.lib.refusal import Refusal
from game.engine.actions import Action, action_json
from game.engine.record import deal_json, read_deal
from game.engine.scoring import scores
from game.engine.solver.placements import new_melds
from game.study import lesson as lessons
from game.study.lesson_deal import DEAL, LEARNER
from game.study.lesson_page import MOST_MOVES
from tests.support import positions

FIRST_TURN = "draw; discard R1"
OPENED = f"{FIRST_TURN}; take; lay R13 B13 G13 | K10 K11 K12 | R5 R6 R7 R8 | B6 B7 B8 | R3 B3 K3"


def actions(script):
    return [action_json(positions.action(text)) for text in script.split(";") if text]


def send(visitor, played, action):
    return visitor.post("/learn/move/", {"played": played, "action": action}, "application/json")


def test_the_deal_is_a_real_one():
    assert read_deal(deal_json(DEAL)) == DEAL


def test_following_the_coach_teaches_each_move_and_wins(visitor):
    assert visitor.get("/learn/").status_code == 200
    answer, events = {"played": [], "advice": {"do": "draw"}}, []
    while answer["advice"]:
        answer = send(visitor, answer["played"], answer["advice"]).json()
        events += answer["messages"]
    assert [action["do"] for action in answer["played"]] == [
        *("draw", "discard"),
        *("take", "lay", "lay_off", "lay_off", "discard"),
        *("draw", "swap", "lay", "discard"),
    ]
    assert [event["seq"] for event in events] == list(range(2, len(events) + 2))
    ending = events[-1]["changes"]
    assert (ending["totals"][0], ending["totals"][3]) == (-101, 202)
    assert ending["fouls"] == [[], [], [], []]


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ("discard R1", "draw_first", "First draw"),
        ("take; discard R1", "taken_tile_unused", "give it back"),
        ("draw; discard K10", "off_the_way", "You will want that tile"),
        ("draw; lay K10 K11 K12", "off_the_way", "cannot reach 101 yet"),
        (f"{FIRST_TURN}; draw", "off_the_way", "tile on your left"),
        (f"{FIRST_TURN}; take; give_back", "off_the_way", "tile on your left"),
        (f"{OPENED}; collect", "off_the_way", "Collecting costs 101"),
        (f"{OPENED}; discard G11", "off_the_way", "I caught it"),
        (f"{OPENED}; discard G2; draw; swap B10 8; lay_off B2 3", "off_the_way", "spoil"),
    ],
)
def test_a_stray_move_is_explained_and_changes_nothing(visitor, script, code, words):
    *played, stray = actions(script)
    answer = send(visitor, played, stray).json()
    (refusal,) = answer["messages"]
    assert (refusal["type"], refusal["code"], answer["played"]) == ("refused", code, played)
    assert words in refusal["message"]


def anything(hand, seeded):
    rack, melds = hand.racks[LEARNER], hand.board.melds
    do = seeded.choice(["draw", "take", "give_back", "undo", "collect", "discard", "lay", "meld"])
    if do == "lay" and (possible := new_melds(rack, hand.board.okey)):
        return Action(do, groups=(seeded.choice(possible).tiles,))
    if do in ("lay", "meld"):
        do = seeded.choice(["lay_off", "swap"])
    return Action(do, seeded.choice(rack), seeded.randrange(len(melds) or 1))


def test_no_learner_can_get_stuck():
    """Whatever they try between the coach's steps, those steps still lead to a clean finish."""
    routes = set()
    for seed in range(60):
        seeded, lesson = random.Random(seed), lessons.begin()
        while not lesson.hand.is_over:
            if seeded.random() < 0.04:
                lesson = lessons.after(lesson, lessons.next_action(lesson.hand))
                continue
            try:
                lesson = lessons.after(lesson, anything(lesson.hand, seeded))
            except (Refusal, lessons.OffTheWay):
                continue
        assert scores(lesson.hand)[LEARNER] <= -101
        undone = sum(action.do == "undo" for action in lesson.played)
        assert len(lesson.played) - 2 * undone < MOST_MOVES
        routes.add(tuple(action.do for action in lesson.played))
    assert len(routes) > 30


def test_undoing_does_not_lengthen_the_list(visitor):
    answer = send(visitor, actions(f"{OPENED}; lay_off G11 0"), {"do": "undo"}).json()
    assert answer["played"] == actions(OPENED)
    assert "G11" in answer["messages"][0]["changes"]["rack"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("{", "played"),
        ("[]", "played"),
        ({"played": []}, "do"),
        ({"played": [], "action": {"do": "discard", "tile": "X9"}}, "tile"),
        ({"action": {"do": "draw"}}, "played"),
        ({"played": [None], "action": {"do": "draw"}}, "played"),
        ({"played": actions("draw; discard K10"), "action": {"do": "draw"}}, "played"),
        (
            {"played": actions(OPENED + "; lay_off G11 0; undo" * 20), "action": {"do": "draw"}},
            "played",
        ),
    ],
)
def test_bad_input_is_named(visitor, body, field):
    response = visitor.post("/learn/move/", body, "application/json")
    assert response.status_code == 400
    assert f"“{field}”" in response.json()["message"]
