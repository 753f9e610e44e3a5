"""Tables start, and bots' seats are taken, across two servers."""

from contextlib import ExitStack

from tests.support.cluster import spread_accounts
from tests.support.countdown import card_at, skip, socket_at
from tests.support.matches import open_table
from tests.support.racing import at_once
from tests.support.server import wait_for
from tests.support.sockets import Client


def test_a_table_starts_once_when_the_last_is_back_on_either(cluster):
    accounts = spread_accounts(cluster, 4)
    code = open_table(accounts, auto_start=True, private=True, friendly=True)
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(account, code)) for account in accounts[:2]]
        stack.enter_context(socket_at(accounts[2], "/ws/me/"))
        cluster.webs[0].call(skip, code, 10)
        wait_for(lambda: card_at(accounts[0], code)["awaited"] == [3])
        stack.enter_context(socket_at(accounts[3], "/ws/me/"))
        for client in clients:
            client.expect(kind="deal")
            client.sync()
            assert [message.get("kind") for message in client.messages].count("start") == 1
    for account in accounts:
        account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_start_with_bots_seats_whoever_comes_in_that_moment_and_a_seat_has_one_winner(cluster):
    owner, early, *rivals = spread_accounts(cluster, 4)
    code = open_table([owner], private=True)
    path = f"/api/tables/{code}"
    with Client(early, code) as on_the_other:
        answers = at_once(
            (owner, f"{path}/start-with-bots/", {}),
            (early, f"{path}/sit/", {"seat": 1}),
        )
        assert [answer.status_code for answer in answers] == [200, 200]
        view = on_the_other.until(lambda view: view["seats"][1]["name"] == early.name)
        assert (view["open_bots"], view["rated"]) == (True, False)
    answers = at_once(*((rival, f"{path}/sit/", {"seat": 2}) for rival in rivals))
    assert {answer.json().get("code") for answer in answers} == {None, "seat_taken"}
    assert card_at(owner, code)["free"] == 1
    for account in (owner, early, *rivals):
        account.post(f"{path}/leave/")
