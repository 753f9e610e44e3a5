"""The notice to all, on two servers."""

from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def test_the_command_reaches_the_sockets_of_every_server(cluster):
    here, there = cluster.webs[:2]
    owner = new_account(here)
    code = open_table([owner], private=True)
    with Client(owner, code) as first, Client(there.url, code) as second:
        try:
            assert here.run("announce", "Bakım var").returncode == 0
            for client in first, second:
                assert client.expect(type="announcement")["announcement"]["message"] == "Bakım var"
        finally:
            here.run("announce", "--clear")
        for client in first, second:
            assert client.expect(type="announcement")["announcement"] is None
    owner.post(f"/api/tables/{code}/close/")
