"""Two servers act as one."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ratings.points import rating_changes
from tests.support.accounts import new_account
from tests.support.cluster import COMPOSE, PROGRAMS, Web, spread_accounts
from tests.support.matches import open_table, play_until, simple_action, stage_match
from tests.support.racing import at_once
from tests.support.server import wait_for
from tests.support.sockets import Client
from tests.support.system_clock import SystemClock


def test_players_on_both_play_a_rated_match_that_only_the_worker_settles(cluster):
    accounts = spread_accounts(cluster, 4)
    cluster.worker.kill()
    code = open_table(accounts)
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(account, code)) for account in accounts]
        accounts[0].post(f"/api/tables/{code}/start/").raise_for_status()
        for client in clients:
            client.until(lambda view: not view["paused"])
        play_until(clients)
        for client in clients:
            folded = client.view
            assert client.sync()["view"] == folded
    changes = rating_changes(3, clients[0].view["totals"], False)

    def rating_moves():
        return [a.get(f"/api/players/{a.name}/").json()["rating"] - 1000 for a in accounts]

    assert rating_moves() == [0] * 4
    cluster.worker.start()
    wait_for(lambda: rating_moves() == changes)


def test_a_move_sent_to_both_at_once_counts_once(cluster):
    account = new_account(cluster.webs[0])
    code = stage_match(cluster.webs[0], [account, "beginner", "beginner", "beginner"])
    with Client(account, code) as here, Client(account, code, cluster.webs[1].url) as there:
        for _ in range(6):
            view = here.until(lambda view: view["turn"] == 0 and view["legal"])
            while there.seq < here.seq:
                there.receive()
            move = {"seq": here.seq, **simple_action(view)}
            here.send(**move)
            there.send(**move)
            here.expect(by="player")
            for tab in (here, there):
                tab.sync()
    messages = here.messages + there.messages
    assert [m["code"] for m in messages if m["type"] == "refused"] == ["stale"] * 6


def test_the_lobby_on_one_shows_what_happens_on_the_other(cluster):
    owner, guest = new_account(cluster.webs[0]), new_account(cluster.webs[0])
    with connect(f"ws{cluster.webs[1].url[4:]}/ws/lobby/", proxy=None) as lobby:

        def wait_until_shown(is_shown):
            # Well within the half minute after which the list is read anew in any case.
            while not is_shown(json.loads(lobby.recv(20))):
                pass

        def has_free_seats(count):
            return lambda news: (code, count) in [(t["id"], t["free"]) for t in news["tables"]]

        lobby.recv(20)
        code = open_table([owner])
        wait_until_shown(has_free_seats(3))
        guest.post(f"/api/tables/{code}/sit/").raise_for_status()
        wait_until_shown(has_free_seats(2))
        for account in (owner, guest):
            account.post(f"/api/tables/{code}/leave/").raise_for_status()
        wait_until_shown(lambda news: code not in news["order"])


def test_of_two_who_race_for_a_seat_on_different_servers_one_gets_it(cluster):
    owner, *rivals = spread_accounts(cluster, 3)
    code = open_table([owner])
    for _ in range(8):
        answers = at_once(*((rival, f"/api/tables/{code}/sit/", {"seat": 2}) for rival in rivals))
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert (won.status_code, lost.status_code) == (200, 409)
        assert lost.json()["code"] == "seat_taken"
        rivals[answers.index(won)].post(f"/api/tables/{code}/leave/").raise_for_status()


def test_four_quick_plays_at_once_fill_one_table(cluster):
    accounts, wishes = spread_accounts(cluster, 4), {"hands": 11, "partners": True}
    for _ in range(4):
        answers = at_once(*((account, "/api/quick-play/", wishes) for account in accounts))
        (code,) = {answer.json()["id"] for answer in answers}
        for account in accounts:
            account.post(f"/api/tables/{code}/leave/").raise_for_status()


def test_a_server_whose_own_clock_is_wrong_keeps_the_same_time(cluster, tmp_path):
    clock = SystemClock(tmp_path)
    clock.set(-3600)
    late = Web(tmp_path, "web1", cluster.settings | clock.environment)
    try:
        late.launch()
        late.wait_until_ready()
        account = new_account(cluster.webs[0])
        code = stage_match(late, [replace(account, url=late.url), *["beginner"] * 3])
        with Client(account, code, late.url) as there:
            play_until([there], lambda view: view["stock"] < 17)
            assert abs(there.sync()["now"] - time.time()) < 60
            account.post(f"/api/tables/{code}/leave/").raise_for_status()
    finally:
        late.close()


def test_logging_out_on_one_closes_the_socket_on_the_other(cluster):
    account = new_account(cluster.webs[0])
    with Client(account, open_table([account]), cluster.webs[1].url) as client:
        assert not account.post("/accounts/logout/").is_error
        assert client.expect(type="refused")["code"] == "logged_out"
        with pytest.raises(ConnectionClosed) as closed:
            client.expect(type="never")
    assert closed.value.rcvd.code == 4401
    assert replace(account, url=cluster.webs[1].url).get("/api/seat/").status_code in (401, 403)


def test_the_compose_files_health_checks_pass(cluster):
    for part in (cluster.webs[0], cluster.worker):
        _, program, *arguments = COMPOSE[part.name]["healthcheck"]["test"]
        arguments = [text.replace(":8000", f":{cluster.webs[0].port}") for text in arguments]
        subprocess.run([PROGRAMS / program, *arguments], check=True, **part.options)


def test_a_warm_up_is_one_on_both_and_its_moves_lose_to_the_start(cluster):
    owner, guest = spread_accounts(cluster, 2)
    tabs = [guest, replace(guest, url=owner.url)]
    for _ in range(3):
        code = open_table([owner, guest, "beginner", "beginner"])
        asked = at_once(*((tab, f"/api/tables/{code}/warm-up/", {}) for tab in tabs))
        [warm] = {answer.json()["id"] for answer in asked}
        with (
            ThreadPoolExecutor(1) as pool,
            Client(tabs[0], warm) as here,
            Client(tabs[1], warm) as there,
        ):
            started = pool.submit(owner.post, f"/api/tables/{code}/start/")
            while here.messages[-1].get("code") != "warm_up_over":
                if here.view["turn"] == 0 and here.view["legal"]:
                    with suppress(ConnectionClosed):
                        here.send(seq=here.seq, **simple_action(here.view))
                here.receive()
            there.expect(type="refused", code="warm_up_over")
        assert started.result().status_code == 200
        assert guest.get(f"/api/tables/{warm}/").status_code == 404
        assert not guest.get(f"/api/tables/{code}/").json()["parked"]
        for account in (owner, guest):
            account.post(f"/api/tables/{code}/leave/").raise_for_status()
