import random
from unittest import mock

import pytest

from config.lib.refusal import Refusal
from ratings.ledger import outbox, tasks
from ratings.ledger.rulings import rule, standing_of
from ratings.ledger.standings import place_of, top_ten
from ratings.models import Player, RatingChange, Ruling

WITHDRAWAL, RESTORATION, ANNULMENT = Ruling.Kind
TABLE = {"match": "abc", "hands": 5, "partners": False, "private": False}

PLAYED = [(1005, 1, 1, 0), (1003, 1, 0, 0), (997, 1, 0, 0), (990, 0, 0, 1)]
WITHDRAWN = [(1000, 1, 0, 0), (1000, 1, 0, 0), *PLAYED[2:]]
ANNULLED = [(1000, 0, 0, 0)] * 4
FIGURES = {RESTORATION: PLAYED, WITHDRAWAL: WITHDRAWN, ANNULMENT: ANNULLED}


def figures():
    tasks.sweep()
    columns = ("rating", "matches_played", "matches_won", "fled_games")
    return list(Player.objects.order_by("id").values_list(*columns))


def refusal(match, kind):
    with pytest.raises(Refusal) as raised:
        rule(match, kind)
    return raised.value.code


@pytest.fixture
def played(four, play):
    outbox.record_flight(player=four[3].pk, **TABLE)
    play([*four[:3], None], match="abc")


def test_a_withdrawal_takes_gains_and_wins_and_leaves_losses(played):
    rule("abc", WITHDRAWAL)
    assert figures() == WITHDRAWN
    rows = RatingChange.objects.order_by("pk").values_list("kind", "points", "rating_after")
    assert list(rows)[4:] == [("withdrawal", -5, 1000), ("withdrawal", -3, 1000)]
    assert [place for place, _ in top_ten()] == [1, 1, 3]


def test_an_annulment_reverses_flights_too_and_gives_up_the_places(played, four):
    rule("abc", ANNULMENT)
    assert figures() == ANNULLED
    assert top_ten() == []
    assert place_of(Player.objects.get(pk=four[0].pk)) is None


@pytest.mark.parametrize("seed", range(5))
def test_any_run_of_rulings_ends_where_its_last_alone_would(played, seed):
    luck, standing = random.Random(seed), RESTORATION
    for _ in range(12):
        kind = luck.choice(list(Ruling.Kind))
        if kind == standing or (standing, kind) == (ANNULMENT, WITHDRAWAL):
            assert refusal("abc", kind)
        else:
            standing = rule("abc", kind).kind
        if luck.random() < 0.5:  # Otherwise several are applied at once.
            assert figures() == FIGURES[standing]
    assert figures() == FIGURES[standing]


def test_a_ruling_that_would_change_nothing_says_why(played, four, play):
    assert refusal("abc", RESTORATION) == "nothing_to_restore"
    rule("abc", WITHDRAWAL)
    assert refusal("abc", WITHDRAWAL) == "already_withdrawn"
    rule("abc", ANNULMENT)
    assert refusal("abc", ANNULMENT) == refusal("abc", WITHDRAWAL) == "already_annulled"
    play(four, totals=[7] * 4, match="tie")
    assert refusal("tie", WITHDRAWAL) == "nothing_gained"
    assert (standing_of("abc"), standing_of("tie")) == (ANNULMENT, "")


def test_a_match_annulled_while_it_runs_comes_to_nothing_until_it_is_restored(four, play):
    outbox.record_flight(player=four[3].pk, **TABLE)
    rule("abc", ANNULMENT)
    for _ in range(2):
        play([*four[:3], None], match="abc")
    assert figures() == ANNULLED
    rule("abc", RESTORATION)
    assert figures() == PLAYED


def test_a_worker_that_dies_halfway_leaves_the_correction_pending(played):
    rule("abc", WITHDRAWAL)
    with (
        mock.patch("ratings.ledger.tasks.rerank", side_effect=SystemExit),
        pytest.raises(SystemExit),
    ):
        tasks.sweep()
    assert RatingChange.objects.filter(rating_after=None).count() == 2
    assert figures() == figures() == WITHDRAWN
