import os
import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.lib import disk


class Command(BaseCommand):
    help = "Copies the embedded data, also while it is served, to a folder that can be served."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "destination",
            nargs="?",
            metavar="DEST",
            help="a folder that does not exist yet (default: ./mini101-backup-DATE-TIME)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IS_EMBEDDED:
            raise CommandError("DATABASE_URL is set, so the data is in PostgreSQL: use pg_dump")
        database = Path(str(settings.DATABASES["default"]["NAME"]))
        if not database.is_file():
            raise CommandError(f"{settings.DATA_DIR} holds no database: check MINI101_DATA")
        usual = f"mini101-backup-{timezone.localtime():%Y%m%d-%H%M%S}"
        destination = Path(options["destination"] or usual).expanduser().absolute()
        if os.path.lexists(destination):
            raise CommandError(f"{destination} exists already: name a new folder")
        try:
            _back_up(database, destination)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"cannot back up to {destination}: {cause}") from None
        self.stdout.write(str(destination))


def _back_up(database: Path, destination: Path) -> None:
    """Named only once it is whole and on the disk, so that no half backup looks like one."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=destination.parent))
    try:
        _copy_database(database, draft / database.name)
        if (key := database.with_name("secret_key")).exists():
            disk.flush(Path(shutil.copy(key, draft)))
        disk.flush(draft)
        draft.rename(destination)
        disk.flush(destination.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy_database(database: Path, path: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(path)) as copy:
        copy.execute(disk.SQLITE_FULL_FLUSH)
        source.backup(copy)  # In one step: one moment's data, and no writer waits.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise CommandError(f"{database} is damaged: {verdict}")
