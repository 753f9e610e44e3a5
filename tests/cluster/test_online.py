"""Who is online, and a player's own socket, on two servers."""

import json
from contextlib import ExitStack

import httpx
import redis
from websockets.sync.client import connect

from tests.support.cluster import spread_accounts
from tests.support.matches import open_table
from tests.support.server import wait_for


def counts(web):
    return tuple(httpx.get(f"{web.url}/api/online/").json().values())


def expect(socket, **fields):
    while not fields.items() <= json.loads(socket.recv(30)).items():
        pass


def test_both_agree_on_who_is_here_and_a_dead_one_takes_only_its_own_along(cluster):
    here, there = cluster.webs
    ayse, burak, cem = spread_accounts(cluster, 3)
    wait_for(lambda: counts(here) == (0, 0, 0), what="earlier tests' players to go")
    with ExitStack() as stack:

        def open_socket(account, web, path="me"):
            address = f"ws{web.url[4:]}/ws/{path}/"
            return stack.enter_context(
                connect(address, additional_headers=account.headers, proxy=None, max_queue=None)
            )

        own, lobby = open_socket(ayse, here), open_socket(ayse, there, "lobby")
        open_socket(burak, there)
        leaving = open_socket(cem, here)
        code = open_table([burak, ayse, "regular", "regular"], hands=9)
        wait_for(lambda: counts(here) == counts(there) == (3, 0, 2))
        lobby.send('{"do": "count"}')
        expect(lobby, type="others", people=2, playing=0, waiting=1)

        with redis.Redis.from_url(cluster.redis.url) as client:
            client.flushall()
        burak.post(f"/api/tables/{code}/start/").raise_for_status()
        expect(own, type="notice", kind="started", table=code)
        expect(lobby, type="others", people=2, playing=1, waiting=0)
        wait_for(lambda: counts(here) == (3, 2, 0))

        there.kill()
        leaving.close()
        wait_for(lambda: counts(here) == (1, 1, 0))
        assert here.call(online_among, [ayse.id, burak.id, cem.id]) == {ayse.id}
        wait_for(lambda: cluster.postgres.query("SELECT count(*) FROM lobby_presence") == [(1,)])
    burak.url = here.url
    for player in ayse, burak:
        player.post(f"/api/tables/{code}/leave/")


def online_among(player_ids):
    from lobby.directory import presence

    return presence.online_among(player_ids)
