"""The refusal and the closing code with which a server ends a socket, for each cause."""

import tempfile
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed

from tests.released.conversation import new_server
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def record():
    with tempfile.TemporaryDirectory() as folder, new_server(folder) as server:
        return closings_of(server)


def closing_of(client):
    with client:
        try:
            while True:
                client.receive()
        except ConnectionClosed as closed:
            return {"refusal": client.messages[-1].get("code"), "code": closed.rcvd.code}


def closings_of(server):
    account, other = new_account(server), new_account(server)
    code = open_table([account])
    found = {
        "no such table": closing_of(Client(account, "nosuchtable")),
        "bad token": closing_of(Client(server.url, code, Authorization="Bearer wrong")),
    }
    with ExitStack() as stack:
        for _ in range(200):
            if (client := stack.enter_context(Client(account, code))).snapshot["type"] == "refused":
                found["too many sockets"] = closing_of(client)
                break
    client = Client(other, code)
    with suppress(ConnectionClosed):
        for _ in range(1000):
            client.socket.send("no JSON")
    found["too many messages"] = closing_of(client)
    client = Client(other, code)
    other.post("/accounts/logout/")
    found["logged out"] = closing_of(client)
    client = Client(server.url, code)
    account.post(f"/api/tables/{code}/leave/").raise_for_status()
    return found | {"table closed": closing_of(client)}
