"""Keeping a server's database in a release's folder, and serving it again."""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import QUICK, Server

# Sessions in a kept database are signed with this.
SECRET_KEY = "not-a-secret-only-for-kept-databases"
# No stand-in and no next deal changes a stopped match while it is being looked at.
PATIENT = QUICK | {
    "MINI101_STAND_IN_SECONDS": "200",
    "MINI101_PAUSE_SECONDS": "200",
    "MINI101_SECRET_KEY": SECRET_KEY,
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


def pack(server, path):
    with tempfile.TemporaryDirectory() as scratch, path.open("xb") as file:
        copy = Path(scratch, "copy.sqlite3")
        with closing(sqlite3.connect(server.folder / "data" / "mini101.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
        file.write(gzip.compress(copy.read_bytes(), mtime=0))
