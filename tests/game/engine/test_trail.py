"""A hand's fouls and history, when an action is repeated thousands of times."""

import pickle
import tracemalloc

import pytest

from game.engine.scoring import penalties
from game.engine.trail import extended, latest
from game.match.visible import FOULS_LISTED, board_changes
from tests.support.positions import after, position

PAIR = "lay R1 R2 R3; collect;"


@pytest.mark.parametrize("length", [1, 256, 257, 512, 513, 800])
def test_a_trail_reads_as_its_tuple(length):
    trail, plain = (), tuple(range(length))
    for item in plain:
        extended(trail, "a branch")
        trail = extended(trail, item)
    assert trail == plain == pickle.loads(pickle.dumps(trail))
    assert trail != (*plain[:-1], None)
    assert (hash(trail), trail[-1], trail[250:515]) == (hash(plain), plain[-1], plain[250:515])
    assert latest(trail, 256) == plain[-256:]
    assert extended(plain, 0) == extended(trail, 0) == (*plain, 0)


def test_a_late_foul_copies_and_sends_no_more_than_an_early_one():
    hand = position("R1 R2 R3", script=PAIR * 7300)
    tracemalloc.start()
    hand = after(hand, PAIR)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 20_000  # A copy of the fouls alone is 58,400 bytes.
    view = board_changes(None, hand.board)
    assert (len(view["fouls"][0]), view["foul_counts"]) == (FOULS_LISTED, [7301, 0, 0, 0])
    assert penalties(hand)[0].total == 202 + 7301 * 101
