"""A turn, opening, laying off and taking back. `*` is the okey, K2."""

from collections import Counter

import pytest

from config.lib.refusal import Refusal
from game.engine.actions import Action
from game.engine.board import Opening, needed_to_open
from game.engine.hand import play
from tests.support.positions import after, position

BOOK = "R11 B11 G11 | R8 R9 R10 | B7 B8 B9 | G7 G8 G9"  # 108
HUNDRED = "R11 R12 R13 | B11 B12 B13 | R7 B7 G7 K7"
PAIRS = "R2 R2 | B2 B2 | G2 G2 | R3 R3 | B3 B3"
HIGH = "K9 K10 K11 K12 K13 | G10 G11 G12 G13"  # 101


def refusal(hand, script):
    with pytest.raises(Refusal) as refused:
        after(hand, script)
    return refused.value


def test_the_starter_does_not_draw_and_the_next_seat_must():
    hand = position("K13", "B5")
    assert refusal(hand, "draw").code == refusal(hand, "take").code == "already_drawn"
    assert refusal(hand, "discard K13; discard B5").code == "draw_first"
    assert after(hand, "discard K13; draw; discard B5").board.turn.seat == 2


def test_only_the_seat_on_turn_acts():
    with pytest.raises(Refusal, match="not_your_turn"):
        play(position("", "B5"), 1, Action("discard", "B5"))


def test_a_taken_tile_is_opened_with_or_given_back():
    hand = position("G9", BOOK.removesuffix(" G9") + " K13", script="discard G9; take")
    assert refusal(hand, "discard K13").code == "taken_tile_unused"
    assert after(hand, f"lay {BOOK}; discard K13").board.openings[1] == Opening("melds", 108)
    assert refusal(hand, "give_back; take").code == "must_draw"
    assert refusal(hand, "lay R8 R9 R10; give_back").code == "table_not_clear"
    returned = after(hand, "give_back; draw").board
    assert (returned.pockets[0], returned.fouls[1]) == (("G9",), ())


def test_a_taken_tile_that_is_undone_is_unused_again():
    hand = position("B6", f"{BOOK} K13", script=f"discard B6; take; lay {BOOK}; lay_off B6 2")
    assert after(hand, "discard K13").board.turn.seat == 2
    assert refusal(hand, "undo; discard K13").code == "taken_tile_unused"


def test_a_taken_okey_may_be_swapped_back():
    script = f"discard *; take; lay {BOOK}; lay_off * 2; swap B10 2; discard K13"
    assert "K2" in position("*", f"{BOOK} B10 K13", script=script).racks[1]


def test_a_hundred_is_one_short():
    short = refusal(position(f"{HUNDRED} K4"), f"lay {HUNDRED}; discard K4")
    assert (short.code, short.details) == ("melds_short", {"laid": 100, "missing": 1})


def test_an_okey_counts_the_number_it_stands_for_toward_101():
    melds = "K10 B10 * | R11 R12 R13 | G5 G6 G7 G8 G9"
    assert position(melds, script=f"lay {melds}").board.openings[0] == Opening("melds", 101)


def test_laying_is_all_or_nothing():
    hand = position("R8 R9 R10 B1 B2 G3")
    assert refusal(hand, "lay R8 R9 R10 | B1 B2 G3").code == "not_a_meld"
    assert refusal(hand, "lay R8 R9 R10 | R8 R9 R10 | R8 R9 R10").code == "not_on_rack"


def test_five_pairs_open_and_four_do_not():
    hand = position(f"{PAIRS} K9 K10 K11 K13", script="lay_pairs R2 R2 | B2 B2 | G2 G2 | R3 R3")
    assert refusal(hand, "discard K13").code == "pairs_short"
    assert refusal(hand, "lay K9 K10 K11").code == "mixed_opening"
    assert refusal(hand, "lay_pairs B3 B3; lay K9 K10 K11").code == "opened_with_pairs"


def test_a_melds_opener_lays_pairs_only_after_another_opened_with_them():
    second = f"draw; lay {BOOK}; lay_pairs K5 K5"
    hand = position(f"{PAIRS} K13", f"{BOOK} K5 K5")
    assert refusal(hand, f"discard K13; {second}").code == "no_pairs_opening"
    laid = after(hand, f"lay_pairs {PAIRS}; discard K13; {second}")
    assert laid.board.openings[1] == Opening("melds", 108)


@pytest.mark.parametrize(
    ("raising", "partners", "needs"),
    [
        (False, False, [101, 101, 101]),
        (True, False, [115, 115, 115]),
        (True, True, [115, 101, 115]),
    ],
)
def test_raising_counts_all_that_an_opponent_laid_in_that_turn(raising, partners, needs):
    script = f"lay {BOOK}; lay R1 R2 R3; lay_off B6 2"
    board = position(f"{BOOK} R1 R2 R3 B6", script=script, raising=raising, partners=partners).board
    assert [needed_to_open(board, seat, "melds") for seat in (1, 2, 3)] == needs
    assert needed_to_open(board, 1, "pairs") == 5


def test_laying_off_and_swapping_need_an_opening():
    hand = position(f"R8 * R10 R9 R7 {HIGH}", script="lay R8 * R10")
    assert refusal(hand, "swap R9 0").code == refusal(hand, "lay_off R7 0").code == "not_opened"
    done = after(hand, f"lay {HIGH}; swap R9 0; lay_off R7 0")
    assert done.board.melds[0].tiles == ("R7", "R8", "R9", "R10")
    assert "K2" in done.racks[0]


def test_undo_goes_back_one_lay_off_for_free():
    hand = position(f"{BOOK} B6 B5", script=f"lay {BOOK}")
    assert refusal(hand, "undo").code == "nothing_to_undo"
    undone = after(hand, "lay_off B6 2; lay_off B5 2; undo")
    assert undone.board.melds[2].tiles == ("B6", "B7", "B8", "B9")
    assert undone.board.fouls[0] == ()
    assert refusal(undone, "undo").code == "nothing_to_undo"


def test_collecting_leaves_no_tile_both_on_the_table_and_on_the_rack():
    first = f"lay {HIGH} | B4 * B6; discard R1; draw"
    hand = position(f"{HIGH} B4 * B6 R1", f"{BOOK} B5 B3", script=first)
    collected = after(hand, f"lay {BOOK}; swap B5 2; lay_off * 4; lay_off B3 2; collect")
    assert Counter(collected.racks[1]) == Counter(hand.racks[1])
    assert collected.board.melds == hand.board.melds
    assert (collected.board.openings[1], collected.board.fouls[1]) == (None, ("collect",))
    assert refusal(collected, "collect").code == "nothing_to_collect"


def test_one_tile_stays_for_the_discard():
    melds = "R1 R2 R3 | B1 B2 B3 | G1 G2 G3 | R4 B4 G4 K4 | R1 R2 R3 | B1 B2 B3 | G1 G2 G3"
    assert refusal(position(melds), f"lay {melds}").code == "keep_a_discard"
