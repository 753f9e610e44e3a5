"""Scoring a hand. `*` is the okey, K2."""

import pytest

from config.lib.refusal import Refusal
from game.engine.scoring import rack_value, scores
from tests.support.positions import after, position, tiles

LOW = "R1 R2 R3 | B1 B2 B3 | G1 G2 G3 | R4 B4 G4 | R1 R2 R3 | B1 B2 B3 | G1 G2 G3"
LONG = "K9 K10 K11 | R10 R11 R12 R13 | B10 B11 B12 B13 | G10 G11 G12 G13 | K3 K4 K5 K6"  # 19 tiles
OTHER = "R10 R11 R12 R13 | B10 B11 B12 B13 | G10 G11 G12 G13 | K3 K4 K5 K6 K7"  # 17 tiles
PAIRS = "R2 R2 | B2 B2 | G2 G2 | R3 R3 | B3 B3 | G3 G3 | R4 R4 | G4 G4"
TEN_PAIRS = f"{PAIRS} | R5 R5 | G5 G5"


def finished(last="B8", fourth_throws="B6", partners=False):
    """Seat 0 goes out, against melds with 5-7-1-1 left, pairs with 5-7-3-1-1, and no opening."""
    return position(
        f"{LONG} G6 K12 K13",
        f"{OTHER} R5 B7 R1 B1",
        f"{PAIRS} G5 G7 B4 G1 G1",
        fourth_throws,
        stock=f"B5 R6 G8 {last}",
        partners=partners,
        script=f"lay {LONG}; discard G6; draw; lay {OTHER}; discard B5;"
        f"draw; lay_pairs {PAIRS}; discard R6; draw; discard {fourth_throws};"
        f"draw; lay_off K12 0; lay_off K13 0; discard {last}",
    )


def test_racks_count_once_after_melds_and_twice_after_pairs():
    assert scores(finished()) == [-101, 14, 36, 202]


def test_finishing_with_an_okey_doubles():
    assert scores(finished(last="*")) == [-202, 28, 72, 404]


def test_the_finishers_partner_pays_nothing():
    assert scores(finished(partners=True)) == [-101, 14, 0, 202]


@pytest.mark.parametrize("thrown", ["*", "R9"])
def test_throwing_an_okey_or_a_playable_tile_costs_101_which_is_never_multiplied(thrown):
    assert scores(finished(last="*", fourth_throws=thrown))[3] == 404 + 101


def test_the_last_tile_may_be_playable():
    assert scores(finished(last="R9"))[0] == -101


def test_an_okey_on_the_rack_is_101_and_a_fake_its_number():
    assert rack_value(tiles("* F R5"), "K2") == 101 + 2 + 5


@pytest.mark.parametrize(("last", "others"), [("K13", 404), ("*", 808)])
def test_going_out_from_hand_needs_no_101(last, others):
    hand = position(f"{LOW} {last}", script=f"lay {LOW}; discard {last}")
    assert scores(hand) == [-202, others, others, others]


def test_a_lay_off_on_ones_own_new_meld_keeps_a_finish_from_hand():
    script = f"lay {LONG}; lay_off K12 0; lay_off K13 0; discard B1"
    assert scores(position(f"{LONG} K12 K13 B1", script=script)) == [-202, 404, 404, 404]


def test_a_lay_off_on_an_older_meld_spoils_it():
    script = f"lay {OTHER}; discard R1; draw; lay {LONG}; lay_off R9 0; lay_off K12 4; discard B1"
    hand = position(f"{OTHER} R1", f"{LONG} R9 K12", stock="B1", script=script)
    assert scores(hand)[1:] == [-101, 202, 202]


def test_opening_pairs_and_finishing_in_one_turn():
    script = f"lay {OTHER}; discard R1; draw; lay_pairs {TEN_PAIRS}; lay_off R9 0; discard B1"
    hand = position(f"{OTHER} R1", f"{TEN_PAIRS} R9", stock="B1", script=script)
    assert scores(hand)[1:] == [-202, 404, 404]


def test_the_hand_ends_with_the_discard_after_the_stocks_last_tile():
    hand = position("K13", script="discard K13")
    while not hand.is_over:
        hand = after(hand, f"draw; discard {hand.stock[0]}")
    # The last two tiles were the okeys, and only one's own last tile is exempt from a foul.
    assert (hand.board.stock, scores(hand)) == (0, [303, 202, 202, 303])
    with pytest.raises(Refusal, match="hand_over"):
        after(hand, "draw")
