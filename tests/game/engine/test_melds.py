"""Melds and pairs. `*` is an okey; the indicator is K1, so a fake is a black 2."""

from itertools import permutations

import pytest

from game.engine.melds import lay_offs, read_meld, read_pair, swaps, with_lay_off
from game.engine.tiles import okey_for
from tests.support.positions import tiles

OKEY = "K2"


def meld(text):
    return read_meld(tiles(text), OKEY)


def test_the_okey_follows_the_indicator_and_after_13_comes_1():
    assert [okey_for("R5"), okey_for("B13")] == ["R6", "B1"]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("R8 R9 R10", "run", 27),
        ("R10 R9 R8", "run", 27),
        ("R13 R12 *", "run", 36),
        ("* R12 R13", "run", 36),
        ("R8 * * R11", "run", 38),
        ("K1 F K3", "run", 6),
        ("K1 * K3", "run", 6),
        ("R11 B11 G11", "set", 33),
        ("R8 B8 G8 K8", "set", 32),
        ("R2 B2 F", "set", 6),
        ("K10 B10 *", "set", 30),
        ("R5 * *", "run", 18),
        ("* R5 *", "run", 15),
        ("* * R5", "set", 15),
        ("R12 * *", "set", 36),
        ("* R1 *", "set", 3),
    ],
)
def test_a_meld_is_read_in_the_order_given(text, kind, value):
    assert (meld(text).kind, meld(text).value) == (kind, value)


@pytest.mark.parametrize(
    "text",
    [
        "R12 R13 R1",
        "R12 R13 *",
        "* R1 R2",
        "* R13 R12",
        "R8 R10 R9",
        "R8 R9 B10",
        "R8 R9",
        "R7 F R9",
        "R2 F F",
        "R8 B8 G8 K8 *",
    ],
)
def test_what_is_no_meld(text):
    assert meld(text) is None


def test_a_colour_twice_is_no_set_in_any_order():
    assert not any(read_meld(order, OKEY) for order in permutations(tiles("R13 G13 K13 K13")))


@pytest.mark.parametrize(
    ("text", "is_pair"),
    [
        ("R4 R4", True),
        ("F F", True),
        ("* B9", True),
        ("* *", True),
        ("G9 K1", True),
        ("R4 B4", False),
        ("F R2", False),
        ("R4 R4 *", False),
    ],
)
def test_pairs(text, is_pair):
    assert bool(read_pair(tiles(text), "K1")) == is_pair


@pytest.mark.parametrize(
    ("text", "fitting", "freeing"),
    [
        ("B3 B4 B5 B6", "B2 B7 *", ""),
        ("R11 R12 R13", "R10 *", ""),
        ("K3 K4 K5", "F K6 *", ""),
        ("R8 * R10", "R7 R11 *", "R9"),
        ("K1 * K3", "K4 *", "F"),
        ("R4 B4 K4", "G4 *", ""),
        ("R4 B4 *", "G4 K4 *", ""),
        ("R4 B4 G4 *", "", "K4"),
        ("R4 B4 * *", "", "G4 K4"),
    ],
)
def test_what_can_be_laid_off_and_swapped(text, fitting, freeing):
    assert set(lay_offs(meld(text), OKEY)) == set(tiles(fitting))
    assert set(swaps(meld(text), OKEY)) == set(tiles(freeing))


def test_a_pair_takes_no_lay_off_but_gives_up_its_okey():
    pair = read_pair(tiles("B11 *"), "K1")
    assert (lay_offs(pair, OKEY), swaps(pair, OKEY)) == ({}, {"B11": 1})


@pytest.mark.parametrize(
    ("text", "end", "expected"),
    [
        ("R5 R6 R7", None, "R5 R6 R7 *"),
        ("R5 R6 R7", "low", "* R5 R6 R7"),
        ("R11 R12 R13", None, "* R11 R12 R13"),
        ("R11 R12 R13", "high", ""),
        ("R1 R2 R3", "low", ""),
    ],
)
def test_an_okey_goes_to_the_end_named_or_else_high(text, end, expected):
    longer = with_lay_off(meld(text), OKEY, OKEY, end)
    assert longer == meld(expected)
