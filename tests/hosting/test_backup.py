"""`mini101 backup`, and serving what it made."""

import resource
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.accounts import new_account
from tests.support.cluster import Web
from tests.support.matches import play_until, stage_match
from tests.support.sockets import Client


def test_a_backup_taken_during_play_is_served_and_played_on(embedded, tmp_path):
    server = embedded()
    account, is_taken = new_account(server), threading.Event()
    code = stage_match(server, [account, "beginner", "regular", "beginner"], hands=11)
    with Client(account, code) as client, ThreadPoolExecutor(1) as thread:
        play_until([client], lambda view: view["hand"] == 2)
        seq, sheet = client.seq, client.view["sheet"]
        playing = thread.submit(
            play_until, [client], lambda view: is_taken.is_set() or view["hand"] == 9
        )
        taken = server.run("backup", tmp_path / "backups/monday")
        is_taken.set()
        playing.result()
    assert (taken.returncode, taken.stdout) == (0, f"{tmp_path}/backups/monday\n"), taken.stderr
    backup = tmp_path / "backups/monday"
    assert sorted(path.name for path in backup.iterdir()) == ["mini101.sqlite3", "secret_key"]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o700
    server.kill()

    restored = embedded(MINI101_DATA=str(backup))
    with Client(replace(account, url=restored.url), code) as client:
        assert (client.seat, client.view["sheet"][:1]) == (0, sheet)
        assert client.seq >= seq
        hand = client.view["hand"]
        play_until([client], lambda view: view["hand"] > hand)


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """Data that nothing serves."""
    server = Web(tmp_path_factory.mktemp("idle"), "web1", {})
    assert server.run("migrate").returncode == 0
    return server


def test_without_a_destination_it_makes_one_in_the_current_folder(idle):
    backup = Path(idle.run("backup").stdout.strip())
    assert backup.parent == idle.folder
    assert (backup / "mini101.sqlite3").stat().st_size > 0


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


@pytest.mark.parametrize(
    ("destination", "settings", "limit", "cause"),
    [
        ("new", {"DATABASE_URL": "postgres://127.0.0.1:1/none"}, None, "use pg_dump"),
        ("new", {"MINI101_DATA": "mistyped"}, None, "holds no database"),
        ("file", {}, None, "exists already"),
        ("file/new", {}, None, "cannot back up to"),
        ("new", {}, fill_the_disk, "cannot back up to"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(
    idle, tmp_path, destination, settings, limit, cause
):
    (tmp_path / "file").write_text("kept")
    failed = idle.run("backup", tmp_path / destination, settings=settings, preexec_fn=limit)
    assert failed.returncode == 1
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "kept")]
