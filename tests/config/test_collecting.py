"""When the collector's full round is due."""

from unittest import mock

import pytest

from config.server import collecting


@pytest.fixture
def process(monkeypatch):
    """Has a million blocks of memory after its start."""
    process = mock.Mock(**{"getallocatedblocks.return_value": 1_000_000})
    monkeypatch.setattr(collecting, "gc", process)
    monkeypatch.setattr(collecting, "sys", process)
    process.collector = collecting.CycleCollector()
    process.collector.start(mock.Mock())
    return process


def collects(process, blocks, connections):
    process.collect.reset_mock()
    process.getallocatedblocks.return_value = blocks
    process.collector.collect_if_due(connections)
    return process.collect.called


def test_growth_is_collected_once_unless_connections_account_for_it(process):
    assert not collects(process, 2_000_000, connections=4000)
    assert collects(process, 2_000_000, connections=10)
    assert not collects(process, 2_000_000, connections=10)


def test_closed_sockets_wait_until_they_are_as_many_as_the_open_ones(process):
    process.collector.closed_sockets = 1000
    assert not collects(process, 1_000_000, connections=4000)
    assert collects(process, 1_000_000, connections=1000)
