import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from kombu.exceptions import OperationalError

from config.celery import app
from config.released.ratings import record_match
from ratings.accounts.tasks import clear_expired_sessions
from ratings.ledger import outbox, tasks
from ratings.models import Player, RatingChange
from tests.support.server import wait_for

TABLE = {"match": "abc", "hands": 5, "partners": False, "private": False}


def ratings():
    return list(Player.objects.order_by("id").values_list("rating", flat=True))


def record(players):
    record_match(totals=[1, 2, 3, 4], players=[player.pk for player in players], **TABLE)


def test_a_match_counts_once_however_often_it_is_recorded_and_settled(four):
    record(four)
    assert ratings() == [1000] * 4
    for _ in range(2):
        record(four)
        tasks.settle([player.pk for player in four])
        tasks.sweep()
    assert ratings() == [1005, 1003, 997, 995]
    counts = Player.objects.order_by("id").values_list("matches_played", "matches_won")
    assert list(counts) == [(1, 1), (1, 0), (1, 0), (1, 0)]


def test_a_bots_result_goes_to_nobody(four, play):
    play([None, *four[1:]], partners=True)
    assert ratings() == [1000, 995, 1005, 995]


def test_a_tie_of_all_is_no_win(four, play):
    play(four, totals=[7, 7, 7, 7])
    assert (four[0].matches_played, four[0].matches_won) == (1, 0)


def test_fleeing_costs_ten_and_nothing_else_comes_from_that_match(four, play):
    for _ in range(2):
        outbox.record_flight(player=four[0].pk, **TABLE)
    play(four, match="abc")
    assert (four[0].rating, four[0].fled_games, four[0].matches_played) == (990, 1, 0)


def test_a_worker_that_dies_halfway_leaves_the_change_pending(four):
    record(four)
    with (
        mock.patch("ratings.ledger.tasks.rerank", side_effect=SystemExit),
        pytest.raises(SystemExit),
    ):
        tasks.sweep()
    assert ratings() == [1000] * 4
    tasks.sweep()
    assert ratings() == [1005, 1003, 997, 995]


def test_saving_a_player_read_earlier_does_not_undo_a_change(four, play):
    earlier = Player.objects.get(pk=four[0].pk)
    play(four)
    earlier.set_password("another password")
    earlier.save()
    assert ratings()[0] == 1005


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_apply_each_change_once(four):
    RatingChange.objects.bulk_create(
        RatingChange(player=player, points=3, place=1, **TABLE | {"match": f"m{number}"})
        for number in range(10)
        for player in four
    )
    together = threading.Barrier(4)

    def work(_):
        together.wait()
        tasks.sweep()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert ratings() == [1030] * 4
    steps = four[0].changes.order_by("id").values_list("rating_after", flat=True)
    assert list(steps) == list(range(1003, 1031, 3))


@pytest.mark.django_db(transaction=True)
def test_without_a_broker_the_commit_starts_the_task(four):
    with transaction.atomic():
        record(four)
    assert wait_for(lambda: ratings() == [1005, 1003, 997, 995])


@pytest.mark.django_db(transaction=True)
def test_a_broker_that_hangs_holds_up_nobody_and_loses_nothing(four, settings, caplog):
    settings.REDIS_URL = "redis://a-broker"
    gave_up = threading.Event()

    def hang(*_, **__):
        gave_up.wait(30)
        raise OperationalError("no answer")

    with mock.patch.object(tasks.settle, "apply_async", hang), caplog.at_level(logging.WARNING):
        record(four)
        assert "did not take" not in caplog.text
        gave_up.set()
        wait_for(lambda: "did not take" in caplog.text)
    tasks.sweep()
    assert ratings() == [1005, 1003, 997, 995]


def test_expired_sessions_are_cleared(db):
    for seconds in (-1, 1000):
        session = SessionStore()
        session.set_expiry(seconds)
        session.create()
    clear_expired_sessions()
    assert [kept.pk for kept in Session.objects.all()] == [session.session_key]


def test_the_schedule_has_both_periodic_tasks(settings):
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {tasks.sweep.name, clear_expired_sessions.name} <= scheduled & set(app.tasks)
