from itertools import product

import pytest

from ratings.points import places, rating_changes


@pytest.mark.parametrize(("hands", "half"), [(3, 2), (5, 3), (7, 4), (9, 5), (11, 6)])
def test_each_length_of_match(hands, half):
    assert rating_changes(hands, [300, -101, 900, 40], False) == [-half, hands, -hands, half]
    assert rating_changes(hands, [0, 100, 500, 300], True) == [-hands, hands, -hands, hands]


@pytest.mark.parametrize(
    ("hands", "totals", "changes"),
    [
        (3, [1, 1, 2, 3], [3, 3, -2, -3]),  # 2.5 goes up
        (3, [1, 2, 3, 3], [3, 2, -3, -3]),  # -2.5 goes down
        (11, [1, 1, 2, 2], [9, 9, -9, -9]),
        (5, [1, 2, 2, 3], [5, 0, 0, -5]),
        (7, [1, 1, 1, 3], [2, 2, 2, -7]),
        (5, [1, 3, 3, 3], [5, -2, -2, -2]),
        (9, [4, 4, 4, 4], [0, 0, 0, 0]),
    ],
)
def test_tied_players_get_the_mean_of_their_places(hands, totals, changes):
    assert rating_changes(hands, totals, False) == changes


def test_tied_partnerships_get_nothing():
    assert rating_changes(7, [100, 250, 200, 50], True) == [0, 0, 0, 0]


def test_places():
    assert places([5, 1, 5, 9], False) == [2, 1, 2, 4]
    assert places([5, 1, 5, 8], True) == [2, 1, 2, 1]


def test_a_lower_total_never_gets_less():
    for totals in product(range(4), repeat=4):
        changes = rating_changes(7, totals, False)
        by_total = [change for _, change in sorted(zip(totals, changes, strict=True))]
        assert by_total == sorted(changes, reverse=True)
