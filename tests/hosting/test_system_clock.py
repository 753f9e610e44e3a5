"""Setting the system clock stops nothing, and costs nobody anything."""

import os
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.core.cache import cache

from config.beat import Scheduler
from config.celery import app
from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.positions import deal
from tests.support.server import QUICK, Server
from tests.support.sockets import Client
from tests.support.system_clock import SystemClock

HOUR = 3600


def seconds_left(client):
    snapshot = client.sync()
    return snapshot["view"]["deadline"] - snapshot["now"]


def play_a_round(client):
    seen = client.seq
    play_until([client], lambda view: client.seq > seen + 3 and view["turn"] == 0)


@pytest.mark.parametrize("ahead", [0, -HOUR, HOUR])
def test_a_process_on_the_tests_clock_can_sleep(tmp_path, ahead):
    clock = SystemClock(tmp_path)
    clock.set(ahead)
    command = [sys.executable, "-c", "import time; time.sleep(0.01); print(time.time())"]
    told = subprocess.check_output(command, env=os.environ | clock.environment, timeout=60)
    assert float(told) == pytest.approx(time.time() + ahead, abs=60)


def test_a_match_goes_on_when_the_clock_jumps_either_way_or_is_set_back_in_a_restart(tmp_path):
    clock = SystemClock(tmp_path)
    with Server(tmp_path, **QUICK, **clock.environment) as server:
        account = new_account(server)
        code = stage_match(server, [account, *["beginner"] * 3], deal("K4"), turn_seconds=120)
        with Client(account, code) as client:
            for ahead in -HOUR, HOUR:
                play_a_round(client)
                clock.set(ahead)
                while abs(client.sync()["now"] - time.time() - ahead) > 60:
                    client.expect(kind="resume")
                client.until(lambda view: abs(view["deadline"] - time.time() - ahead) < 130)  # noqa: B023
                assert 60 < seconds_left(client) <= 120
            play_a_round(client)
            assert not [event for event in client.messages if event.get("by") == "clock"]
        server.kill()
        clock.set(-HOUR)
        server.start()
        with Client(account, code) as client:
            client.until(lambda view: view["deadline"] < time.time() - HOUR + 130)
            play_a_round(client)
    assert "Traceback" not in server.log, server.log


def test_allauths_hits_from_before_the_clock_was_set_back_are_forgotten():
    now = time.time()
    cache.set("allauth:rl:account:login:key", [now + HOUR, now])
    assert cache.get("allauth:rl:account:login:key") == [now]


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_beat_does_not_wait_for_the_clock_to_catch_up(tmp_path, monkeypatch):
    assert app.conf.beat_scheduler == f"{Scheduler.__module__}:{Scheduler.__name__}"
    scheduler = Scheduler(app, schedule_filename=str(tmp_path / "schedule"))
    assert scheduler.tick() <= 15
    monkeypatch.setattr(app, "now", lambda now=app.now: now() - timedelta(hours=1))
    try:
        assert scheduler.tick() <= 15
    finally:
        scheduler.close()
