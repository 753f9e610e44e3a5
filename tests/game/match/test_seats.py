"""Stale moves, nonces, substitutes, and what each seat is told."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.lib.realtime import frames
from config.lib.refusal import Refusal
from game.engine.deal import commitment_to
from game.match import seating
from game.match.dealing import NONCES_A_DEAL, give_nonce
from game.match.messages import snapshot
from game.match.playing import play_message
from tests.support.fuzzing import actions, json_values
from tests.support.paper_match import PaperMatch

NEWCOMER = seating.Person(9, 1000, False)


def test_a_move_from_before_the_last_is_stale_before_any_other_check():
    match = PaperMatch()
    seen = match.state.seq
    match.play_turn()
    for player, do in [(2, "draw"), (1, "draw"), (None, "draw"), (2, "nonsense")]:
        with pytest.raises(Refusal, match="stale"):
            match.send(player, do=do, seq=seen)
    with pytest.raises(Refusal, match="stale"):
        match.send(2, do="draw", seq=match.state.seq + 1)


def test_presence_and_nonces_make_no_move_stale():
    match = PaperMatch()
    match.play_turn()
    seen = match.state.seq
    match.disconnect(3)
    match.store(give_nonce(match.state, 4, {"value": "ab"}))
    match.send(2, do="draw", seq=seen)
    assert match.state.seq == seen + 3


@pytest.mark.parametrize(
    ("player", "message", "code"),
    [
        (1, {"value": "AB"}, "malformed"),
        (1, {"value": "a" * 65}, "malformed"),
        (1, {"value": "ab\n"}, "malformed"),
        (1, {"value": "ab", "commitment": "0" * 64}, "stale"),
        (9, {"value": "ab"}, "not_seated"),
    ],
)
def test_a_wrong_nonce_is_refused(player, message, code):
    with pytest.raises(Refusal, match=code):
        give_nonce(PaperMatch().state, player, message)


def test_the_last_nonce_counts_and_they_are_limited():
    match = PaperMatch()
    commitment = commitment_to(match.state.next_deal.secret)
    for number in range(NONCES_A_DEAL):
        match.store(give_nonce(match.state, 2, {"value": str(number), "commitment": commitment}))
    with pytest.raises(Refusal, match="too_many_nonces"):
        give_nonce(match.state, 2, {"value": "ff"})
    while match.state.hand_number == 1:
        match.wait(20, attentive=(1, 2, 3, 4))
    assert match.state.proof["commitment"] == commitment
    assert match.state.proof["nonces"] == ["", str(NONCES_A_DEAL - 1), "", ""]


def test_a_substitute_gets_the_rack_and_the_result_and_a_bot_gets_none():
    match = PaperMatch()
    rack = match.state.hand.racks[1]
    for player in (2, 3):
        match.store(seating.leave(match.state, player, match.now))
    match.store(seating.join(match.state, NEWCOMER, 1, match.now))
    match.connect(9)
    assert snapshot(match.state, 9, match.state.seat_of(9), 0)["view"]["rack"] == rack
    match.wait(10_000, attentive=(1, 9, 4))
    assert match.log[-1].data["rated_players"] == [1, 9, None, 4]
    assert [change is None for change in match.state.outcome["changes"]] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("person", "seat", "code"),
    [
        (seating.Person(2, 1000, False), 2, "left_match"),
        (seating.Person(1, 1000, False), 1, "already_seated"),
        (seating.Person(9, 1000, True), 1, "bot_in_rated_match"),
        (NEWCOMER, 0, "seat_taken"),
    ],
)
def test_who_may_not_take_a_seat(person, seat, code):
    match = PaperMatch()
    for player in (2, 3):
        match.store(seating.leave(match.state, player, match.now))
    with pytest.raises(Refusal, match=code):
        seating.join(match.state, person, seat, match.now)


def test_no_frame_names_a_tile_that_its_seat_may_not_know_in_any_hand():
    """Nobody opens here, so the tiles in sight are the pockets, the indicator and one's own."""
    match, checked_hands = PaperMatch(), set()
    while match.state.outcome is None:
        told = len(match.events)
        match.wait(20, attentive=(1, 2, 3, 4))
        hand = match.state.hand
        if hand.is_over:
            continue
        checked_hands.add(match.state.hand_number)
        public = {hand.board.indicator, hand.board.okey, *sum(hand.board.pockets, ())}
        for seat in (0, 1, 2, 3, None):
            events = [event.private.get(seat, event.public) for event in match.events[told:]]
            for message in [*events, snapshot(match.state, None, seat, 0)]:
                view = message.get("view") or message["changes"]
                text = frames.encode([message.get("action"), view | {"results": None}])
                own = set() if seat is None else set(hand.racks[seat])
                assert set(re.findall(r'"([RBGK]\d+|F)"', text)) <= public | own
                assert match.state.proof["secret"] not in frames.encode(message)
                assert match.state.next_deal.secret not in frames.encode(message)
    assert checked_hands == {1, 2, 3}


FUZZED = PaperMatch().state


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(actions, st.just(FUZZED.seq) | json_values)
def test_any_move_is_played_or_refused_in_words(action, seq):
    try:
        outcome = play_message(FUZZED, 1, action | {"seq": seq}, 0)[0].kind
    except Refusal as refusal:
        outcome = refusal.message
    assert outcome == "move" or outcome.endswith(".")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.binary() | st.text() | st.text('{}[]":,0a\\u ', max_size=40))
def test_any_frame_is_an_object_or_refused(frame):
    try:
        outcome = type(frames.decode(frame))
    except Refusal as refusal:
        outcome = refusal.code
    assert outcome in (dict, "not_json", "too_large", "too_deep")
