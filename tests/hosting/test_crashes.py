"""The embedded server under `kill -9`, and on a full disk."""

import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.accounts import CSRF_TOKEN, new_account
from tests.support.cluster import Web
from tests.support.fault_run import SETTINGS, fault_run
from tests.support.leaks import assert_logs_are_clean
from tests.support.matches import play_until, simple_action, stage_match
from tests.support.server import QUICK, Server, wait_for
from tests.support.services import is_running
from tests.support.sockets import Client

BOTS = ["beginner"] * 3


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """In place of the suite's own, to which no harm may be done."""
    with Web(tmp_path_factory.mktemp("crashes"), "web1", QUICK) as running:
        yield running
        assert_logs_are_clean(running, [running])


def is_own_turn(view):
    return view["turn"] == 0 and view["legal"]


def test_kills_at_random_moments_lose_nothing(embedded):
    server = embedded(**SETTINGS)
    run = fault_run([server], [server], faults=3, tables=3, seed=2, think_seconds=0.02)
    assert run.findings == []


def test_after_a_kill_no_child_is_left_and_the_downtime_does_not_count(embedded):
    server = embedded(MINI101_STAND_IN_SECONDS="4", MINI101_ABSENCE_SECONDS="4")
    account = new_account(server)
    code = stage_match(server, [account, *BOTS])
    with Client(account, code) as client:
        play_until([client], lambda view: view["stock"] < 17 and is_own_turn(view))
        children = psutil.Process(server.process.pid).children(recursive=True)
        assert children, "the bots think in other processes"
        server.process.kill()
    killed_at, before = time.time(), client.view
    wait_for(lambda: not any(map(is_running, children)), what="the children to end")
    wait_for(lambda: time.time() > killed_at + 4, what="the time for absence to pass")

    restarted_at = time.time()
    server.start()
    with Client(account, code) as client:
        view = client.until(lambda view: view["deadline"] > restarted_at + view["turn_seconds"])
        assert (client.seat, view["rack"], view["stock"]) == (0, before["rack"], before["stock"])
        play_until([client], lambda view: view["stock"] < before["stock"] - 1)
    assert "bot" in [message.get("by") for message in client.messages]


def test_a_second_server_on_the_same_folder_is_refused(server):
    second = server.run("serve", "--port", "0")
    assert second.returncode == 1
    assert "another mini101 is already serving" in second.stderr
    assert server.is_ready()


def test_on_a_full_disk_a_move_is_refused_and_play_goes_on_afterwards(server):
    account = new_account(server)
    code = stage_match(server, [account, *BOTS])
    with Client(account, code) as client:
        client.until(lambda view: is_own_turn(view) and view["seats"][0]["state"] == "present")
        before = client.sync()
        # Room for the server's own log, but none at the end of SQLite's.
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (30_000, most))

        assert client.act(**simple_action(client.view))["code"] == "not_stored"
        refused = account.post(f"/api/tables/{code}/leave/")
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        after = client.sync()
        assert (after["seq"], after["view"]) == (before["seq"], before["view"])
        wait_for(lambda: server.health() == (503, {"database": False}))

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        client.expect(kind="resume")
        assert client.view["deadline"] > before["view"]["deadline"]
        play_until([client], lambda view: view["stock"] < 14)
    assert server.is_ready()
    assert "disk I/O error" in server.log


def test_it_stops_when_asked_though_requests_are_being_served(tmp_path):
    answered, is_stopping = threading.Event(), threading.Event()

    def log_in(number):
        form = {"login": f"yok{number}", "password": "parola", "csrfmiddlewaretoken": CSRF_TOKEN}
        with suppress(httpx.TransportError):
            while not is_stopping.is_set():
                httpx.post(f"{web.url}/accounts/login/", data=form, cookies=cookies, timeout=30)
                answered.set()

    cookies = {"csrftoken": CSRF_TOKEN}
    with Server(tmp_path) as web, ThreadPoolExecutor(8) as threads:
        threads.map(log_in, range(8))
        answered.wait(30)
        is_stopping.set()
        try:
            web.stop()
        finally:
            web.kill()
    assert (web.process.returncode, "Traceback" in web.log) == (0, False), web.log
