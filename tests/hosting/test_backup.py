"""`mini101 backup`, and serving what it made."""

import resource
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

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


@pytest.fixture
def folder(tmp_path, settings, monkeypatch):
    """The current folder, which is empty. The data is beside it."""
    database = tmp_path / "mini101.sqlite3"
    with closing(sqlite3.connect(database)) as data:
        data.executescript("CREATE TABLE log AS SELECT randomblob(100000)")
    monkeypatch.setitem(settings.DATABASES["default"], "NAME", database)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def test_without_a_destination_it_makes_one_in_the_current_folder(folder):
    call_command("backup")
    (backup,) = folder.glob("mini101-backup-*/mini101.sqlite3")
    assert backup.stat().st_size > 100_000


def test_on_postgresql_it_points_to_pg_dump(folder, settings):
    settings.IS_EMBEDDED = False
    with pytest.raises(CommandError, match="use pg_dump"):
        call_command("backup")


def test_a_mistyped_data_folder_is_no_empty_backup(folder):
    (folder.parent / "mini101.sqlite3").unlink()
    with pytest.raises(CommandError, match="holds no database"):
        call_command("backup")


@pytest.mark.parametrize(
    ("destination", "cause"), [("file", "exists already"), ("file/new", "cannot back up to")]
)
def test_nothing_is_overwritten(folder, destination, cause):
    (folder / "file").write_text("kept")
    with pytest.raises(CommandError, match=cause):
        call_command("backup", destination)
    assert (folder / "file").read_text() == "kept"


def test_a_full_disk_leaves_no_half_backup(folder):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    idle = Web(folder.parent, "web1", {"MINI101_DATA": str(folder.parent)})
    failed = idle.run("backup", folder / "new", preexec_fn=fill_the_disk)
    assert failed.returncode == 1
    assert failed.stderr.startswith("CommandError: cannot back up to")
    assert list(folder.iterdir()) == []
