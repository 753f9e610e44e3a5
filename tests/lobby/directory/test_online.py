"""Who is online, and the counts. The sockets' side is in test_life.py and tests/cluster."""

import pytest
from django.db import OperationalError, connection

from config.lib import site_time
from game.live.heartbeat import heartbeat
from game.models import Server
from lobby.directory import api, presence
from lobby.directory.census import Census, RecentCounts
from lobby.directory.presence import Register, online_among, store, take_stock
from lobby.models import Presence
from ratings.models import Player


def new_server(beats_for=600):
    return Server.objects.create(seen_at=site_time.now() + beats_for, up_since=0).pk


def ids(visitors):
    return [visitor.player.pk for visitor in visitors]


def test_only_a_living_servers_players_are_online(db):
    here, there, silent, dead = new_server(), new_server(), new_server(-60), new_server()
    for server, players in (here, [1, 2]), (there, [2, 3]), (silent, [4]), (dead, [1, 5]):
        store(server, players, [])
    Server.objects.filter(pk=dead).delete()
    store(here, [], [2])
    assert online_among(range(2, 7)) == {2, 3}
    assert take_stock(here) == {1}
    assert not Presence.objects.filter(server=dead).exists()


def test_the_counts_are_of_people_who_are_online(client, visitor, four, monkeypatch):
    ayse, burak, cem, derya = four
    guest, robot, away = visitor("Efe", is_guest=True), visitor("Rob", is_bot=True), visitor("Gül")
    code = ayse.open(friendly=True, private=True)
    for sitter in guest, robot, away:
        sitter.do("sit", code)
    ayse.do("start", code)
    burak.do("sit", cem.open())
    store(new_server(), ids([*four, guest, robot]), [])
    store(new_server(), ids([ayse, derya]), [])

    monkeypatch.setattr(api, "recent_counts", RecentCounts())
    assert client.get("/api/online/").json() == {"people": 5, "playing": 2, "waiting": 2}
    census = Census(readers=ids([ayse, burak, derya, robot, away]))
    others = [tuple(census.counts(without=pk).values()) for pk in ids([ayse, burak, derya])]
    assert others == [(4, 1, 2), (4, 2, 1), (4, 2, 2)]
    assert census.counts(robot.player.pk) == census.counts(away.player.pk) == census.counts()


def test_players_who_are_not_online_cost_the_count_nothing(four):
    def steps():
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        assert Census().counts()["people"] == 4
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    store(new_server(), ids(four), [])
    before = steps()
    Player.objects.bulk_create(Player(username=f"p{n}", name_key=f"p{n}") for n in range(1000))
    assert steps() < before * 1.1


@pytest.fixture
def register(db, monkeypatch):
    """One that works only when it is told to, on the test's own connection."""

    async def run_here(function, *args):
        return function(*args)

    monkeypatch.setattr(presence.database, "run", run_here)
    monkeypatch.setattr(presence.Errand, "keep_going", lambda _: None)
    monkeypatch.setattr(heartbeat, "server_id", new_server())
    monkeypatch.setattr(heartbeat, "servers", {heartbeat.server_id})
    return Register()


def settle(register):
    with pytest.raises(StopIteration):
        register.settle().send(None)
    return online_among(range(10))


def test_tabs_and_changes_of_page_write_nothing(register, django_assert_num_queries, monkeypatch):
    register.arrive(1)
    assert settle(register) == {1}
    for step in register.depart, register.arrive, register.arrive:
        step(1)
        with django_assert_num_queries(1):
            assert settle(register) == {1}
    monkeypatch.setattr(presence, "LINGER_SECONDS", 0)
    register.depart(1)
    assert settle(register) == {1}
    register.depart(1)
    assert settle(register) == set()


def test_a_server_that_was_taken_for_dead_stores_its_players_again(register):
    register.arrive(1)
    settle(register)
    Server.objects.all().delete()
    heartbeat.server_id = new_server()
    heartbeat.servers = {heartbeat.server_id}
    assert settle(register) == {1}
    assert Presence.objects.count() == 1


def test_a_failed_write_is_made_up_for(register, monkeypatch):
    def fail(*_):
        raise OperationalError

    register.arrive(1)
    monkeypatch.setattr(presence, "store", fail)
    with pytest.raises(OperationalError):
        settle(register)
    monkeypatch.setattr(presence, "store", store)
    assert settle(register) == {1}
