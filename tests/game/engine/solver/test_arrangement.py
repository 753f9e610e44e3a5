from random import Random

import pytest

from game.engine.melds import read_pair
from game.engine.solver import best_melds, best_pairs
from game.engine.tiles import okey_for, without
from tests.support.brute_force import best_value, most_pairs
from tests.support.positions import tiles
from tests.support.small_positions import crowded_rack
from tests.support.solving import checked_value


@pytest.mark.parametrize(
    ("rack", "value"),
    [
        pytest.param("", 0, id="empty"),
        pytest.param("* *", 0, id="okeys alone"),
        pytest.param("R12 R13 R1", 0, id="no wrapping"),
        pytest.param("R13 B1 B2", 0, id="no run across colours"),
        pytest.param("R12 R13 *", 36, id="okey at the low end"),
        pytest.param("R9 R10 R11 R12 R13 *", 66, id="okey for a tile that is held"),
        pytest.param("R9 R9 R10 R10 R11 R11 R12 R13 B11 G11 *", 118, id="okey as a third copy"),
        pytest.param("R5 * *", 18, id="one tile and both okeys as a run"),
        pytest.param("R13 * *", 39, id="one tile and both okeys as a set"),
        pytest.param("R1 R2 R3 B1 G1 K1 R12 R13 *", 45, id="the okey goes where it earns most"),
        pytest.param("R12 R13 B1 B2 B4 B5 *", 36, id="points and not tiles"),
        pytest.param("F K3 K4", 9, id="a fake has the okey's face"),
        pytest.param("R7 R7 B7 B7 G7 K7", 42, id="two sets of one number"),
    ],
)
def test_known_racks(rack, value):
    assert checked_value(tiles(rack), "K1") == value


def test_runs_that_meet_are_shown_as_one():
    rack = tiles("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 * B5")
    assert best_melds(rack, "K1").melds == (rack[:-1],)


def test_small_racks_agree_with_brute_force():
    luck = Random(1)
    for _ in range(250):
        rack, indicator = crowded_rack(luck, luck.randint(3, 9))
        assert checked_value(rack, indicator) == best_value(rack, okey_for(indicator)), rack


def test_pairs_agree_with_brute_force():
    luck = Random(3)
    for _ in range(200):
        rack, indicator = crowded_rack(luck, luck.randint(2, 9))
        rack += (indicator,) * (indicator not in rack and luck.random() < 0.5)
        pairs = best_pairs(rack, indicator)
        without(rack, sum(pairs, ()))
        assert all(read_pair(pair, indicator) for pair in pairs)
        assert len(pairs) == most_pairs(rack, indicator), (rack, indicator)
