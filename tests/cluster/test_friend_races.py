"""Friends on PostgreSQL and two servers."""

import json

import pytest
from websockets.sync.client import connect

from tests.support.account_races import race
from tests.support.cluster import spread_accounts
from tests.support.server import wait_for


def names(account):
    lists = account.get("/api/friends/").json()
    return {name: [one["username"] for one in people] for name, people in lists.items() if people}


def test_two_who_ask_each_other_at_once_are_friends_once(cluster):
    one, other = spread_accounts(cluster, 2)
    steps = ("befriend", one.id, other.id), ("befriend", other.id, one.id)
    assert cluster.webs[0].call(race, *steps) is None
    assert (names(one), names(other)) == ({"friends": [other.name]}, {"friends": [one.name]})


@pytest.mark.parametrize("ending", ["block", "delete"])
@pytest.mark.parametrize("accepts_first", [True, False])
def test_a_block_or_a_deletion_beats_an_acceptance(cluster, ending, accepts_first):
    one, other = spread_accounts(cluster, 2)
    one.post(f"/api/friends/{other.name}/").raise_for_status()
    steps = [("befriend", other.id, one.id), (ending, one.id, other.id)]
    outcome = cluster.webs[0].call(race, *(steps if accepts_first else steps[::-1]))
    assert outcome == ("no_such_player" if ending == "delete" and not accepts_first else None)
    assert "friends" not in names(other)
    if ending == "block":
        assert names(one) == {"blocked": [other.name]}


def test_a_request_and_being_online_cross_to_the_other_server(cluster):
    one, other = spread_accounts(cluster, 2)
    with connect(f"ws{other.url[4:]}/ws/me/", additional_headers=other.headers, proxy=None) as me:
        assert json.loads(me.recv(30))["notices"] == []
        one.post(f"/api/friends/{other.name}/")
        notice = json.loads(me.recv(30))
        assert (notice["kind"], notice["by"]) == ("friend_request", one.name)
        other.post(f"/api/friends/{one.name}/")
        wait_for(lambda: one.get("/api/friends/").json()["friends"][0]["online"])
