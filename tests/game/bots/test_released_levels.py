"""The daily deal and its yardstick rest on the released levels playing as they did."""

from hashlib import sha256
from random import Random

import pytest

from game.bots import choose
from game.engine.hand import play, start_hand, view_of
from game.engine.rules import Rules
from tests.support.positions import random_rules, seeded_deal


def digest_of_play(level, hands=8):
    digest = sha256()
    for seed in range(hands):
        hand = start_hand(seeded_deal(seed), random_rules(Random(seed)) if seed % 2 else Rules())
        while not hand.is_over:
            seat = hand.board.turn.seat
            action = choose(level, view_of(hand, seat), seed)
            digest.update(repr(tuple(action)).encode())
            hand = play(hand, seat, action)
    return digest.hexdigest()[:12]


@pytest.mark.parametrize(
    ("level", "released"),
    [("beginner", "f75fb4745095"), ("regular", "42907bd79445"), ("expert", "0b50eb5802da")],
)
def test_a_level_keeps_its_play(level, released):
    assert digest_of_play(level) == released
