"""Lines that other packages write, as our formatter leaves them."""

import logging
import sys

import pytest
from django.db import IntegrityError, OperationalError
from django.urls import resolve
from kombu.exceptions import OperationalError as BrokerError

from config.beat import Scheduler
from config.celery import app
from config.logs import DiscreetFormatter


def line(name, message, *args, error=None, **extra):
    exc_info = None
    try:
        raise error or LookupError
    except Exception:
        exc_info = error and sys.exc_info()
    record = logging.makeLogRecord({"name": name, "msg": message, "args": args, **extra})
    record.exc_info = exc_info
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    "path", ["/accounts/password/reset/key/1-opensesame/", "/tables/opensesame/"]
)
@pytest.mark.parametrize("is_routed", [True, False])
def test_a_failed_request_is_named_by_its_route(rf, path, is_routed):
    request = rf.get(path)
    request.resolver_match = resolve(path) if is_routed else None
    route = request.resolver_match.route if is_routed else "..."
    written = line("django.request", "%s: %s", "Service Unavailable", path, request=request)
    assert written == f"Service Unavailable: /{route}"


def test_daphne_does_not_name_a_slow_sockets_table():
    socket = "<WebSocketProtocol client=['127.0.0.1', 5] path=b'/ws/tables/opensesame/'>"
    written = line("daphne.server", "connection %s took too long", socket)
    assert written == "connection <WebSocketProtocol client=['127.0.0.1', 5]> took too long"


def test_a_database_error_keeps_its_cause_and_place_but_not_its_row():
    error = IntegrityError('a check failed\nDETAIL: Failing row contains {"stock": ["K7"]}')
    written = line("celery.app.trace", "Task x raised unexpected: %r", error, error=error)
    assert written.startswith("Task x: IntegrityError: a check failed\n  File ")
    assert "K7" not in written


def test_an_outage_takes_one_line_and_any_other_error_keeps_its_traceback():
    outage = line("any", "It failed", error=OperationalError("no connection"))
    assert outage == "It failed: OperationalError: no connection"
    assert "Traceback" in line("any", "It failed", error=KeyError("seat"))


@pytest.mark.parametrize("is_outage", [True, False])
def test_beat_takes_one_line_for_an_outage(tmp_path, monkeypatch, caplog, is_outage):
    def fail(*_args, **_options):
        raise BrokerError("Connection refused.") if is_outage else KeyError("task")

    beat = Scheduler(app, schedule_filename=str(tmp_path / "schedule"), lazy=True)
    monkeypatch.setattr(beat, "send_task", fail)
    monkeypatch.setattr(beat, "should_sync", lambda: False)
    beat.apply_entry(beat.Entry("sweep", "elsewhere.sweep", schedule=5, app=app))
    assert ("Traceback" in caplog.text) != is_outage
    assert ("did not take elsewhere.sweep: Connection refused." in caplog.text) == is_outage
