"""Which appends share a commit, on a clock that the test moves."""

import asyncio
from types import SimpleNamespace

import pytest
from django.db import IntegrityError

from game.live import writer as module
from game.storage.log import Append
from tests.support.threads import on_a_loop

LOSES_ITS_RACE = -1


@pytest.fixture
def commits(monkeypatch):
    commits = []

    def insert(appends):
        matches = [append.match_id for append in appends]
        if LOSES_ITS_RACE in matches:
            raise IntegrityError
        commits.append(matches)

    monkeypatch.setattr(module.log, "insert", insert)
    monkeypatch.setattr(module.database.urgent, "submit", lambda job: job())
    monkeypatch.setattr(module.database.urgent, "call", lambda function: function())
    return commits


@pytest.fixture
def append_all(monkeypatch, commits):
    def append_all(matches, apart):
        times, outcomes = (number * apart for number in range(1, 10_000)), []
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=times.__next__))

        async def scenario():
            writer = module.Writer()
            appends = (writer.append(Append(match, 0, [])) for match in matches)
            outcomes.extend(await asyncio.gather(*appends, return_exceptions=True))

        on_a_loop(scenario)
        return outcomes

    return append_all


@pytest.mark.parametrize(("a_second", "shared_by"), [(100, 1), (1000, 1.7), (2000, 3.4)])
def test_more_moves_share_a_commit_as_the_load_grows(commits, append_all, a_second, shared_by):
    assert append_all(range(1001), 1 / a_second) == [None] * 1001
    assert 1001 / len(commits) == pytest.approx(shared_by, rel=0.02)
    assert [match for commit in commits for match in commit] == list(range(1001))


def test_a_lost_race_fails_nobody_else(commits, append_all):
    outcomes = append_all([*range(600), LOSES_ITS_RACE, *range(600, 610)], 1 / 2000)
    assert isinstance(outcomes.pop(600), IntegrityError)
    assert outcomes == [None] * 610
    assert [match for commit in commits for match in commit] == list(range(610))
