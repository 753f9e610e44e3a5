"""Keeping a server's database in a release's folder, and serving it again."""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import QUICK, Server, wait_for

# Sessions in a kept database are signed with this.
SECRET_KEY = "not-a-secret-only-for-kept-databases"
# No stand-in and no next deal changes a stopped match while it is being looked at.
PATIENT = QUICK | {
    "MINI101_STAND_IN_SECONDS": "200",
    "MINI101_PAUSE_SECONDS": "200",
    "MINI101_SECRET_KEY": SECRET_KEY,
    "MINI101_PACK_SECONDS": "0",
}


def unpack(release, folder, name="mini101"):
    """Makes `folder` a MINI101_DATA with that database of the release. Returns the file."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "mini101.sqlite3"
    file.write_bytes(gzip.decompress((release / f"{name}.sqlite3.gz").read_bytes()))
    return file


def old_server(release, folder, name="mini101", **settings):
    """A Server on that database of the release, not yet started."""
    unpack(release, Path(folder, "data"), name)
    return Server(folder, **PATIENT | settings)


def wait_until_packed(server):
    """By the server itself, unasked."""
    wait_for(lambda: server.call(_is_all_packed), 60, "the logs to be packed")


def _is_all_packed():
    from game.packing.packer import unpacked

    return not unpacked().exists()


def ended_but_in_rows():
    """Their codes. Runs against the server's database."""
    from game.models import Match

    ended = Match.objects.filter(status__in=["finished", "void"], packed=None)
    return list(ended.values_list("code", flat=True))


def packing_faults(release, server, name="mini101"):
    """How the entries of the packed logs differ from the rows that the release stored."""
    found = server.call(_packed_entries)
    assert found
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(sqlite3.connect(unpack(release, Path(scratch), name))) as database,
    ):
        rows = database.execute("SELECT match_id, seq, kind, data FROM game_logentry").fetchall()
    packed = {match for match, _ in found}
    for match, seq, kind, data in rows:
        if match in packed and found.get((match, seq)) != json.dumps([kind, json.loads(data)]):
            yield f"entry {seq} of match {match} has changed"


def _packed_entries():
    from game.models import LogEntry

    entries = LogEntry.objects.filter(match__is_packed=True)
    return {entry.pk: json.dumps([entry.kind, entry.data]) for entry in entries}


def pack(server, path):
    with tempfile.TemporaryDirectory() as scratch, path.open("xb") as file:
        copy = Path(scratch, "copy.sqlite3")
        with closing(sqlite3.connect(server.folder / "data" / "mini101.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
        file.write(gzip.compress(copy.read_bytes(), mtime=0))
