from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from lobby.tournaments.pairing import seat_round

both_ways = pytest.mark.parametrize("partners", [False, True])


def people(table):
    return {entrant for entrant in table if entrant is not None}


def meetings(tables):
    return Counter(frozenset(two) for table in tables for two in combinations(people(table), 2))


def repeats(tables, met):
    return sum(met[two] for two in meetings(tables))


def history(count, rounds, partners, chance):
    """Who has met after some rounds by lot, and points with many ties."""
    met = Counter()
    for _ in range(rounds):
        met += meetings(seat_round(range(count), {}, partners, chance, None))
    return met, {entrant: chance.choice([-1, 0, 0, 2]) for entrant in range(count)}


def fewest_repeats(waiting, met, points, size):
    """By trying every seating that keeps like points together."""
    if not waiting:
        return 0
    top = sorted(points[entrant] for entrant in waiting)[-size:]
    return min(
        repeats([table], met) + fewest_repeats(waiting - set(table), met, points, size)
        for table in combinations(waiting, len(top))
        if sorted(points[entrant] for entrant in table) == top
    )


@both_ways
def test_any_field_is_seated_once_with_like_points_together_and_bots_last(partners):
    chance = Random(1)
    for count in range(2, 401):
        points = {entrant: chance.randrange(-4, 5) / 2 for entrant in range(count)}
        tables = seat_round(range(count), {}, partners, chance, points)
        seats = Counter(entrant for table in tables for entrant in table)

        assert seats.pop(None, 0) == tables[-1].count(None) < 4
        assert seats == dict.fromkeys(range(count), 2 if partners else 1)
        assert {len(table) for table in tables} == {4}
        assert not partners or all(table[:2] == table[2:] for table in tables)
        for upper, lower in pairwise(map(people, tables)):
            assert min(map(points.get, upper)) >= max(map(points.get, lower))


@both_ways
@pytest.mark.parametrize("count", range(2, 12))
def test_a_small_field_has_the_fewest_repeats_that_like_points_allow(count, partners):
    for seed in range(6):
        chance = Random(seed)
        met, points = history(count, 1 + seed, partners, chance)
        tables = seat_round(range(count), met, partners, chance, points)

        assert repeats(tables, met) == fewest_repeats(
            set(range(count)), met, points, 2 if partners else 4
        )
        ranks = [sorted(map(points.get, people(table)), reverse=True) for table in tables]
        assert [value for rank in ranks for value in rank] == sorted(points.values(), reverse=True)


@both_ways
@pytest.mark.parametrize("count", [101, 400])
def test_a_large_field_has_no_repeats(count, partners):
    chance = Random(count)
    met, points = history(count, 5, partners, chance)
    assert repeats(seat_round(range(count), met, partners, chance, points), met) == 0


def test_the_lot_gives_everyone_every_seat_and_the_bots_table_equally_often():
    chance = Random(2)
    drawn = [seat_round("abcde", {}, False, chance, None) for _ in range(2000)]
    seats = Counter(table.index("a") for tables in drawn for table in tables if "a" in table)
    alone = Counter(people(tables[-1]).pop() for tables in drawn)

    assert all(430 < seats[seat] < 570 for seat in range(4))
    assert all(330 < alone[entrant] < 470 for entrant in "abcde")


def test_the_same_lot_gives_the_same_tables():
    met, points = history(30, 3, False, Random(3))
    first, second = (seat_round(range(30), met, False, Random(4), points) for _ in range(2))
    assert first == second


def test_a_latecomer_has_no_points_and_those_who_left_are_forgotten():
    points = {"a": 3, "b": 2, "c": -1, "d": 1, "gone": 9}
    tables = seat_round([*"abcd", "late"], {frozenset(["a", "gone"]): 1}, False, Random(5), points)
    assert [people(table) for table in tables] == [{"a", "b", "d", "late"}, {"c"}]


def test_nobody_needs_no_table():
    assert seat_round([], {}, False, Random(6), None) == []
