from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from lobby.tournaments.scoring import Score, duplicate_round, places, plain_round


def random_sheets(tables, hands, chance):
    return [
        [[chance.randrange(-202, 405) for _ in range(4)] for _ in range(hands)]
        for _ in range(tables)
    ]


def test_a_plain_round_gives_what_a_rating_would_get():
    sheets = [[[-101, 30, 202, 8], [10, 20, 30, 40]], [[5, 5, 202, 202]]]
    assert plain_round(sheets, 3, False) == [
        [(3, -91), (-2, 50), (-3, 232), (2, 48)],
        [(3, 5), (3, 5), (-3, 202), (-3, 202)],
    ]


def test_partners_both_carry_the_pairs_score():
    sheets = [[[-101, 30, 0, 8]], [[50, -101, 202, 0]]]
    assert plain_round(sheets, 1, True)[0] == [(1, -101), (-1, 38)] * 2
    assert duplicate_round(sheets, True)[0] == [(353, -101), (-139, 38)] * 2


def test_a_duplicate_hand_gives_the_mean_elsewhere_less_ones_own():
    sheets = [[[penalty, 0, 0, 0]] for penalty in (-101, 202, 20, 11)]
    assert duplicate_round(sheets, False)[0][0] == (Fraction(233, 3) + 101, -101)


@pytest.mark.parametrize("partners", [False, True])
def test_duplicate_points_sum_to_zero_for_each_seat_however_sheets_are_cut(partners):
    chance = Random(1)
    for tables in [*range(1, 30), 50, 99, 100, 200]:
        sheets = [
            sheet[: chance.choice([0, 2, 3, 3])] for sheet in random_sheets(tables, 3, chance)
        ]
        scores = duplicate_round(sheets, partners)
        assert [sum(table[seat].points for table in scores) for seat in range(4)] == [0] * 4


@pytest.mark.parametrize("tables", [2, 3, 7, 100])
def test_whole_sheets_are_worth_the_mean_total_elsewhere_less_ones_own(tables):
    sheets = random_sheets(tables, 3, Random(tables))
    totals = [Fraction(sum(hand[1] for hand in sheet)) for sheet in sheets]
    for index, table in enumerate(duplicate_round(sheets, False)):
        own, others = totals[index], totals[:index] + totals[index + 1 :]
        assert table[1] == (mean(others) - own, own)


def test_a_hand_counts_only_among_the_tables_that_finished_it():
    sheets = [[[10] * 4, [20] * 4, [99] * 4], [[40] * 4, [50] * 4], [[70] * 4], []]
    assert [table[0] for table in duplicate_round(sheets, False)] == [
        (45 + 30, 129),
        (0 - 30, 90),
        (-45, 70),
        (0, 0),
    ]


def test_a_match_given_up_before_any_score_is_worth_nothing():
    assert plain_round([[]], 3, False) == duplicate_round([[]], False) == [[(0, 0)] * 4]


def test_points_rank_first_and_then_the_lower_penalty():
    tenths = Fraction(1, 10) + Fraction(2, 10)
    scores = [(tenths, 50), (Fraction(3, 10), 50), (1, 900), (tenths, 49), (-2, -300)]
    assert places([Score(*score) for score in scores]) == [3, 3, 1, 2, 5]
