"""An empty, migrated database to start a server from, since migrating takes seconds each time."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
NAME = "mini101.sqlite3"


def copy_into(data):
    """Unless that folder has a database."""
    if not (data / NAME).exists():
        data.mkdir(parents=True, exist_ok=True)
        shutil.copy(_made_once(), data / NAME)


def _made_once():
    sources = [ROOT / "requirements.lock", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = ROOT / ".pytest_cache" / f"empty-{digest[:16]}.sqlite3"
    kept.parent.mkdir(exist_ok=True)
    with FileLock(f"{kept}.lock"):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=kept.parent) as data:
                settings = os.environ | {"MINI101_DATA": data}
                command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity", "0"]
                subprocess.run(command, env=settings, check=True)
                Path(data, NAME).rename(kept)
    return kept
