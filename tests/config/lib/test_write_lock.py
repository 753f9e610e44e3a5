"""How the log's thread waits for SQLite's one writer."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection, transaction

from config.lib.realtime import database
from game.storage.models import Server
from tests.support.threads import on_a_loop

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def other_writer():
    name = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(name, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def urgently(job):
    return on_a_loop(lambda: database.run_urgent(job), 30, database.run_urgent)


def write():
    return Server.objects.create(seen_at=0, up_since=0)


@pytest.mark.parametrize("job", [write, transaction.atomic(write)])
def test_it_asks_again_until_the_lock_is_free_and_writes_once(other_writer, job):
    tries = []

    def freed_before_the_fifth_try():
        tries.append(1)
        if len(tries) == 5:
            other_writer.execute("COMMIT")
        return job()

    written = urgently(freed_before_the_fifth_try)
    assert len(tries) == 5
    assert list(Server.objects.all()) == [written]


def test_it_gives_up_when_any_other_connection_would(other_writer, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with pytest.raises(OperationalError, match="locked"):
        urgently(write)


@pytest.mark.parametrize(
    ("waited", "held", "rests"), [(0, 0.03, [0.01]), (0, 6, [0.11]), (0, 0.001, []), (2, 0.001, [])]
)
def test_after_a_slow_write_it_leaves_the_lock_to_others(
    other_writer, monkeypatch, waited, held, rests
):
    clock = SimpleNamespace(now=0, slept=[])
    moved = SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.slept.append)
    monkeypatch.setattr(database, "time", moved)
    urgently(clock.slept.clear)  # of a rest that an earlier test's job has earned

    def write_at_the_second_try():
        try:
            write()
        except OperationalError:
            clock.now += waited
            other_writer.execute("COMMIT")
            raise
        clock.now += held

    urgently(write_at_the_second_try)
    assert urgently(clock.slept.copy) == pytest.approx(rests)


def test_another_failure_is_not_tried_again():
    tries = []

    def broken():
        tries.append(1)
        connection.cursor().execute("SELECT * FROM nowhere")

    with pytest.raises(OperationalError, match="no such table"):
        urgently(broken)
    assert len(tries) == 1
