import sqlite3
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock, Timeout

from game.storage.models import Match, Server
from ratings.accounts.models import Player

_HEARTBEATS_OF_SILENCE = 4


class Command(BaseCommand):
    help = "Copies an embedded server's data into the empty PostgreSQL database of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a stopped server's data folder, or a backup")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.IS_EMBEDDED:
            raise CommandError("set DATABASE_URL to the PostgreSQL database that is to be filled")
        folder: Path = options["folder"].expanduser()
        try:
            rows = _import(folder)
        except Timeout:
            raise CommandError(f"{folder} is being served: stop that server first") from None
        except (OSError, sqlite3.Error, psycopg.Error, Error) as error:
            # Further lines would quote the row.
            cause = str(error).partition("\n")[0]
            raise CommandError(f"nothing was imported from {folder}: {cause}") from None
        self.stdout.write(f"Imported {rows} rows.")
        key = folder / "secret_key"
        if key.exists() and key.read_text().strip() != settings.SECRET_KEY:
            self.stdout.write(f"To keep players logged in, set MINI101_SECRET_KEY from {key}.")


def _import(folder: Path) -> int:
    database = folder / "mini101.sqlite3"
    if not database.is_file():
        raise CommandError(f"{folder} holds no {database.name}")
    with FileLock(folder / "serve.lock", timeout=0), closing(sqlite3.connect(database)) as source:
        call_command("migrate", interactive=False, verbosity=0)
        _check_same_version(source)
        with transaction.atomic():
            _check_unused()
            tables = connection.introspection.django_table_names(only_existing=True)
            with connection.cursor() as cursor:
                # Migrating has filled in content types and permissions, under ids of its own.
                cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tables))}")
            rows = sum(_copy_table(source, table) for table in tables)
            _carry_on_numbering(source, tables)
    return rows


def _check_same_version(source: sqlite3.Connection) -> None:
    theirs = set(source.execute("SELECT app, name FROM django_migrations"))
    if theirs != set(MigrationRecorder(connection).applied_migrations()):
        raise CommandError("that data is of another version: serve it once with this one first")


def _check_unused() -> None:
    if Player.objects.exists() or Match.objects.exists():
        raise CommandError("the PostgreSQL database has players or matches already")
    lately = time.time() - _HEARTBEATS_OF_SILENCE * settings.HEARTBEAT_SECONDS
    if Server.objects.filter(seen_at__gt=lately).exists():
        raise CommandError("the PostgreSQL database is being served: stop its servers first")


def _copy_table(source: sqlite3.Connection, table: str) -> int:
    """PostgreSQL reads SQLite's booleans, JSON and UTC times as they are written."""
    quote = connection.ops.quote_name
    rows = source.execute(f"SELECT * FROM {quote(table)}")
    columns = ", ".join(quote(column[0]) for column in rows.description)
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return int(cursor.rowcount)


def _carry_on_numbering(source: sqlite3.Connection, tables: list[str]) -> None:
    """From the last id ever given, not the highest left: logs and reports name deleted rows."""
    last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"))
    with connection.cursor() as cursor:
        for table in last_ids.keys() & set(tables):
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute("SELECT setval(%s, %s)", [sequence["name"], last_ids[table]])
