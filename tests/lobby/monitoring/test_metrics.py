"""`/metrics`."""

import re
import subprocess
import sys
import threading
from datetime import timedelta

import httpx
import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from config.lib import tasks
from game.fair_play.models import Examination
from game.models import Match
from game.statistics.models import Recount
from lobby.models import Wait
from lobby.monitoring import figures
from lobby.monitoring.outboxes import OUTBOXES
from ratings.accounts.tokens import issue_token
from ratings.ledger.models import Ruling
from ratings.staff.record import record
from tests.config.lib.test_delayed_tasks import as_task
from tests.support import sockets
from tests.support.accounts import new_account
from tests.support.matches import simple_action, stage_match
from tests.support.metrics import BEARER, TOKEN, samples, scrape
from tests.support.server import QUICK, ROOT, Server, wait_for


@pytest.fixture
def prometheus(db, settings):
    settings.METRICS_TOKEN = TOKEN
    return Client(headers=BEARER)


def test_it_is_off_without_a_token(client, db):
    for header in ("", "Bearer ", BEARER["Authorization"]):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_while_it_is_off_its_library_is_not_loaded():
    script = "import sys, config.asgi, config.urls; sys.exit('prometheus_client' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    "header",
    [
        "",
        "Bearer",
        TOKEN,
        f"Basic {TOKEN}",
        f"Bearer {TOKEN}x",
        "Bearer \xff\x00",
        "Bearer ş\udc80",
    ],
    ids=ascii,
)
def test_any_other_header_is_refused(prometheus, header):
    answer = prometheus.get("/metrics", headers={"Authorization": header})
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")


def test_its_token_and_a_players_open_only_their_own_doors(prometheus, visitor):
    boss = visitor("Patron", is_staff=True, is_superuser=True)
    own = {"Authorization": f"Bearer {issue_token(boss.player, 'mine')}"}
    assert boss.client.get("/metrics", headers=own).status_code == 401
    assert prometheus.get("/api/seat/").json()["code"] == "bad_token"
    assert prometheus.post("/metrics").status_code == 405


def test_it_gives_the_figures_and_names_nobody(prometheus, four, come_online):
    code = four[0].open(private=True)
    come_online(*four)
    text = prometheus.get("/metrics").text
    found = samples(text)
    assert (found["people_online"], found["people_waiting"], found["tables_waiting"]) == (4, 1, 1)
    assert (found["day_active_players", "0"], found["day_active_players", "1"]) == (4, 0)
    assert 0 < found["database_bytes"] < found["server_disk_bytes"]
    assert not [secret for secret in (code, "Ayşe", TOKEN) if secret in text]


def test_each_outbox_gives_its_rows_and_the_age_of_the_oldest(prometheus):
    def ago(hours):
        return timezone.now() - timedelta(hours=hours)

    for hours in 3, 1:
        match = Match.objects.create(hands=3, rated=True, status="finished", ended_at=ago(hours))
        Examination.objects.create(match=match)
    for seat, (status, asked_at) in enumerate(
        [("pending", None), ("pending", ago(2)), ("done", ago(9))]
    ):
        match.reviews.create(hand=1, seat=seat, status=status, asked_at=asked_at)
    action = record(None, "annulment", "Thrown")
    Ruling.objects.create(match=match.code, kind="annulment", action=action, created_at=ago(4))
    Recount.objects.create(match=match.code)
    found = samples(prometheus.get("/metrics").text)
    assert {
        name: (found["outbox_pending", name], found["outbox_oldest_seconds", name] // 3600)
        for name in OUTBOXES
    } == {
        "ledger": (0, 0),
        "reviews": (2, 2),
        "examinations": (2, 3),
        "statistics": (2, 3),
        "recounts": (1, 4),
        "rounds": (0, 0),
    }


def test_a_warm_up_is_no_running_match(prometheus, four, running_table, visitor):
    waiter = visitor("Ece")
    waiter.attempt("warm-up", waiter.open())
    assert Match.objects.filter(status="running").count() == 2
    assert samples(prometheus.get("/metrics").text)["tables_running"] == 1


def test_finished_matches_and_old_waits_cost_it_nothing(prometheus):
    def steps():
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        prometheus.get("/metrics")
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    before = steps()
    over = {"status": "finished", "ended_at": timezone.now(), "rated": True, "is_counted": True}
    Match.objects.bulk_create(Match(hands=3, **over) for _ in range(500))
    old = {"private": False, "outcome": "people", "seconds": 1}
    Wait.objects.bulk_create(Wait(ended_at=at, **old) for at in range(500))
    assert steps() < before + 500


def test_every_figure_is_in_the_docs():
    declared = [one for one in vars(figures).values() if isinstance(one, figures.Figure)]
    docs = (ROOT / "docs/monitoring.md").read_text()
    assert [f.name for f in [*declared, *figures.DAILY.values()] if f"`{f.name}`" not in docs] == []


def test_the_alerts_name_figures_that_exist():
    declared = {one.name for one in vars(figures).values() if isinstance(one, figures.Figure)}
    named = re.findall(r"mini101_(\w+)", (ROOT / "deploy/prometheus/alerts.yml").read_text())
    assert set(named) - declared == {"server_move_seconds_bucket"}


def test_a_servers_backlog_is_what_is_due_and_not_begun(
    prometheus, django_capture_on_commit_callbacks
):
    gate = threading.Event()
    task = as_task("gate", lambda: gate.wait(60))

    def backlog():
        return samples(prometheus.get("/metrics").text)["server_tasks"]

    with django_capture_on_commit_callbacks(execute=True):
        for delay in (0, 0, 0, 3600, 3600):
            tasks.dispatch(task, after=delay)
    wait_for(lambda: backlog() == 2)
    gate.set()
    wait_for(lambda: backlog() == 0)


def test_a_real_server_times_peoples_moves(tmp_path):
    with Server(tmp_path, **QUICK, MINI101_METRICS_TOKEN=TOKEN) as server:
        ayse = new_account(server)
        with sockets.Client(ayse, stage_match(server, [ayse, *["beginner"] * 3])) as client:
            for _ in range(3):
                client.until(lambda view: view["turn"] == 0 and view["legal"])
                assert client.act(do="swap")["type"] == "refused"
                assert client.act(**simple_action(client.view))["type"] == "event"
            client.sync()
            wait_for(lambda: scrape(server)["people_playing"] == 1)
        found = scrape(server)
        assert (found["server_move_seconds_count"], found["server_move_seconds_sum"] > 0) == (
            3,
            True,
        )
        assert (found["day_new_accounts", "0"] + found["day_new_accounts", "1"]) == 1
        odd = {"Authorization": b"Bearer \xff\xfe" + TOKEN.encode()}
        assert httpx.get(f"{server.url}/metrics", headers=odd).status_code == 401
    assert TOKEN not in server.log
    assert "Traceback" not in server.log
