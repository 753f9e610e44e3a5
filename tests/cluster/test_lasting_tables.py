"""Races at a table that stands empty, on two servers."""

from tests.support.cluster import spread_accounts
from tests.support.matches import open_table
from tests.support.racing import at_once


def statuses(*requests):
    """Each is an account, a table and an action, all sent at once."""
    posts = [(account, f"/api/tables/{code}/{action}/", {}) for account, code, action in requests]
    return [response.status_code for response in at_once(*posts)]


def test_its_maker_owns_it_whoever_comes_first_and_a_close_leaves_nobody_seated(cluster):
    maker, friend = spread_accounts(cluster, 2)
    for _ in range(2):
        code = open_table([maker], private=True)
        maker.post(f"/api/tables/{code}/leave/")
        assert statuses((maker, code, "sit"), (friend, code, "sit")) == [200, 200]
        card = friend.get(f"/api/tables/{code}/").json()
        assert card["seats"][card["owner"]]["name"] == maker.name
        assert statuses((maker, code, "leave"), (friend, code, "leave")) == [200, 200]
        assert statuses((maker, code, "close"), (friend, code, "sit")) in ([200, 200], [200, 404])
        assert friend.table is None


def test_two_can_move_to_each_others_table_at_once(cluster):
    one, other = spread_accounts(cluster, 2)
    here, there = (open_table([maker], private=True) for maker in (one, other))
    for _ in range(2):
        assert statuses((one, there, "move-here"), (other, here, "move-here")) == [200, 200]
        here, there = there, here
    assert statuses((one, here, "close"), (other, there, "close")) == [200, 200]
