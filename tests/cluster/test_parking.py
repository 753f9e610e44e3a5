"""One server meets an entry that it cannot read, and the other has the same match open."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cluster import spread_accounts
from tests.support.matches import play_until, stage_match
from tests.support.server import wait_for
from tests.support.sockets import Client
from tests.support.tampering import append_from_the_future, put_back, rows_of


def test_both_servers_stop_and_both_go_on(cluster):
    web, accounts = cluster.webs[0], spread_accounts(cluster, 4)
    code = stage_match(web, accounts)
    clients = [Client(account, code) for account in accounts]
    play_until(clients, lambda view: view["stock"] < 18)
    rows = web.call(append_from_the_future, code)
    for client in clients:
        with pytest.raises(ConnectionClosed) as closed:
            client.expect(type="nothing")
        assert closed.value.rcvd.code == 4503
    assert [Client(account, code).snapshot["code"] for account in accounts] == ["parked"] * 4
    assert len(web.call(rows_of, code)) == len(rows) + 1

    web.call(put_back, code, rows)
    wait_for(lambda: not accounts[0].get(f"/api/tables/{code}/").json()["parked"])
    clients = [Client(account, code) for account in accounts]
    play_until(clients, lambda view: view["stock"] < 12)
    assert [seat["state"] for seat in clients[0].view["seats"]] == ["present"] * 4
