"""What is promised of Pythons and systems other than the one that runs the tests."""

import fcntl
import json
import re
import tomllib

from django.db import connection
from websockets.sync.client import connect

from config.lib import disk
from tests.support.server import ROOT, Server


def test_sqlite_asks_macos_for_a_full_flush(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_file_is_flushed_fully_where_the_system_can(monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _descriptor, command: asked.append(command))
    disk.flush(tmp_path)
    assert asked == [51]


def test_the_docs_and_the_set_up_name_the_packages_pythons():
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    first, beyond = re.fullmatch(r">=3\.(\d+),<3\.(\d+)", allowed).groups()
    for name in ("README.md", "docs/hosting.md", "scripts/setup"):
        assert f"Python 3.{first} to 3.{int(beyond) - 1}" in (ROOT / name).read_text(), name
    assert (
        f"(3, {first}) <= sys.version_info < (3, {beyond})" in (ROOT / "scripts/setup").read_text()
    )


def test_windows_gets_the_time_zones_that_it_lacks():
    locked = (ROOT / "requirements.lock").read_text()
    assert re.search(r"^tzdata==\S+ ; sys_platform == 'win32'$", locked, re.M)


def test_it_serves_where_there_is_no_uvloop(tmp_path):
    (tmp_path / "uvloop.py").write_text("print('no uvloop here', flush=True)\nraise ImportError")
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        with connect(f"ws{server.url[4:]}/ws/lobby/", proxy=None) as lobby:
            assert json.loads(lobby.recv(20))["type"] == "lobby"
        assert "no uvloop here" in server.log
