"""Races at a table that stands empty, on two servers."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.cluster import spread_accounts
from tests.support.matches import open_table


def at_once(*requests):
    """Each is an account, a table and an action. Returns the statuses."""
    together = threading.Barrier(len(requests))

    def post(request):
        account, code, action = request
        together.wait()
        return account.post(f"/api/tables/{code}/{action}/").status_code

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(post, requests))


def test_its_maker_owns_it_whoever_comes_first_and_a_close_leaves_nobody_seated(cluster):
    maker, friend = spread_accounts(cluster, 2)
    for _ in range(2):
        code = open_table([maker], private=True)
        maker.post(f"/api/tables/{code}/leave/")
        assert at_once((maker, code, "sit"), (friend, code, "sit")) == [200, 200]
        card = friend.get(f"/api/tables/{code}/").json()
        assert card["seats"][card["owner"]]["name"] == maker.name
        assert at_once((maker, code, "leave"), (friend, code, "leave")) == [200, 200]
        assert at_once((maker, code, "close"), (friend, code, "sit")) in ([200, 200], [200, 404])
        assert friend.get("/api/seat/").json()["id"] is None


def test_two_can_move_to_each_others_table_at_once(cluster):
    one, other = spread_accounts(cluster, 2)
    here, there = (open_table([maker], private=True) for maker in (one, other))
    for _ in range(2):
        assert at_once((one, there, "move-here"), (other, here, "move-here")) == [200, 200]
        here, there = there, here
    assert at_once((one, here, "close"), (other, there, "close")) == [200, 200]
