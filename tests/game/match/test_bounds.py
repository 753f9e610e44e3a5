"""What keeps one player from growing a log without end."""

import pytest

from config.lib.refusal import Refusal
from game.engine.solver import best_melds
from game.match.visible import public_view, seats_view
from tests.support.paper_match import PaperMatch


def worn_out_turn():
    """Seat 0 has made 200 actions, the last of which laid a meld short of an opening."""
    while True:
        match = PaperMatch()
        for _ in range(4):
            match.play_turn()
        hand = match.state.hand
        if melds := best_melds(hand.racks[0], hand.board.indicator).melds:
            break
    lay = {"do": "lay", "melds": [list(melds[0])]}
    match.send(1, do="draw")
    for _ in range(99):
        match.send(1, **lay)
        match.send(1, do="collect")
    assert "lay" in public_view(match.state)["legal"]
    match.send(1, **lay)
    return match, lay


def test_after_200_actions_only_those_that_end_the_turn_are_accepted():
    match, lay = worn_out_turn()
    assert match.events[-1].public["changes"]["legal"] == ["collect"]
    match.send(1, do="collect")
    assert public_view(match.state)["legal"] == ["discard"]
    for message, code in (lay, "too_many_actions"), ({"do": "collect"}, "nothing_to_collect"):
        with pytest.raises(Refusal, match=code):
            match.send(1, **message)
    with pytest.raises(Refusal, match="not_your_turn"):
        match.send(2, do="take")
    match.play_turn()
    match.send(2, do="take")
    assert match.state.hand.board.turn.taken


def test_the_clock_still_ends_such_a_turn():
    match, _ = worn_out_turn()
    match.wait(45)
    assert match.events[-1].public["action"]["do"] == "discard"


def test_endless_reconnecting_writes_few_entries_and_a_stand_in_still_comes():
    match = PaperMatch()
    before = match.count("presence")
    for _ in range(2000):
        match.disconnect(3)
        match.connect(3)
        match.wait(0.01)
    assert 20 <= match.count("presence") - before <= 24
    for _ in range(16):
        match.disconnect(3)  # as each sweep does
        match.wait(2, attentive=(1, 2, 4))
    assert seats_view(match.state)["seats"][2]["state"] == "away"
