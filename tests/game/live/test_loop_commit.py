"""Commits on the event loop, and when they are left to the log's thread."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, connection

from config.lib.realtime import database
from game import services
from game.live import loop_commit
from game.live.writer import Writer
from game.match.entries import Ready
from game.match.options import MatchOptions
from game.storage.log import Append
from tests.support.threads import on_a_loop, run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def match():
    return services.new_match(MatchOptions(hands=3))


@pytest.fixture
def on_loop():
    on_loop = loop_commit.LoopCommit()
    on_loop.connect()
    with closing(on_loop._database.connection):
        yield on_loop


def ready(match, after):
    return Append(match.pk, after, [Ready(0)])


def numbers_in(match):
    return list(match.log.order_by("seq").values_list("seq", flat=True))


def test_it_flushes_and_checks_as_any_other_connection(on_loop, match):
    for name in "synchronous", "fullfsync", "foreign_keys":
        own, usual = (
            c.connection.execute(f"PRAGMA {name}") for c in (on_loop._database, connection)
        )
        assert own.fetchone() == usual.fetchone() != (0,)
    assert not on_loop.stores([Append(match.pk + 1, 0, [Ready(0)])])


def test_a_move_is_stored_without_the_thread(on_loop, match, monkeypatch):
    monkeypatch.setattr(database.urgent, "submit", lambda job: pytest.fail("it was handed over"))
    run(Writer(on_loop).append(ready(match, 1)))
    assert numbers_in(match) == [1, 2]


def test_the_loop_goes_on_while_another_has_the_write_lock(on_loop, match):
    assert on_loop._database.connection.execute("PRAGMA busy_timeout").fetchone() == (0,)

    async def scenario():
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
            other.execute("BEGIN IMMEDIATE")
            storing = asyncio.ensure_future(Writer(on_loop).append(ready(match, 1)))
            await asyncio.sleep(0.02)
            assert not storing.done()
        await storing

    on_a_loop(scenario, 30, database.run_urgent)
    assert numbers_in(match) == [1, 2]


def test_a_lost_race_fails_only_its_own_move(on_loop, match):
    async def scenario():
        writer = Writer(on_loop)
        appends = (writer.append(ready(match, after)) for after in (1, 2, 3, 0, 4))
        outcomes = await asyncio.gather(*appends, return_exceptions=True)
        assert isinstance(outcomes.pop(3), IntegrityError)
        assert outcomes == [None] * 4

    on_a_loop(scenario, 30, database.run_urgent)
    assert numbers_in(match) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("a_commit", "on_the_loop"), [(0.0005, 50), (0.005, 5), (0.1, 1)])
def test_a_slow_disk_is_left_to_the_thread_for_a_while(
    on_loop, match, monkeypatch, a_commit, on_the_loop
):
    clock = SimpleNamespace(monotonic=itertools.count(1, a_commit).__next__)
    monkeypatch.setattr(loop_commit, "time", clock)
    stored = [on_loop.stores([ready(match, after)]) for after in range(1, 51)]
    assert stored == [True] * on_the_loop + [False] * (50 - on_the_loop)
    clock.monotonic = lambda: 60
    assert on_loop.stores([ready(match, 51)])
