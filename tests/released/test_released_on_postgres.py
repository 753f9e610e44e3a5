"""The migrations that fill data in, run on PostgreSQL with the rows of 0.1.0, and on SQLite."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.released.databases import unpack
from tests.released.kept import HERE
from tests.support.cluster import Web, composed_postgres

FIRST_SCHEMA = [("ratings", "0001"), ("game", "0001"), ("lobby", "0001")]
TABLES = ["ratings_player", "ratings_ratingchange", "game_match", "game_participant"]
TABLES += ["game_logentry", "lobby_table"]


def fill_first_schema(path):
    from django.core.management import call_command
    from django.db import connection, transaction

    for app, migration in FIRST_SCHEMA:
        call_command("migrate", app, migration, verbosity=0)
    with closing(sqlite3.connect(path)) as old, transaction.atomic(), connection.cursor() as new:
        old.execute("UPDATE game_match SET keeper_id = NULL")
        for table in TABLES:
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with new.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def upgraded_results():
    from django.core.management import call_command

    from game.models import Participant
    from ratings.models import RatingChange

    call_command("migrate", verbosity=0)
    people = Participant.objects.order_by("match__code", "player")
    rated = people.exclude(change=None)
    ledger = RatingChange.objects.order_by("match", "player")
    return {
        "rated": list(
            rated.values_list("match__code", "player", "left", "place", "total", "change")
        ),
        "ledger": list(ledger.values_list("match", "player", "fled", "place", "total", "points")),
        "placed": set(people.exclude(place=None).values_list("match__status", "match__rated")),
        "unplaced": people.filter(place=None, left=False, match__status="finished").count(),
    }


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_old_matches_get_the_results_that_the_ledger_holds(database, tmp_path):
    data = tmp_path / "old"
    unpack(HERE / "0.1.0", data, "varied")
    path = next(data.rglob("mini101.sqlite3"))
    with ExitStack() as stack:
        settings = {"MINI101_DATA": str(path.parent)}
        if database == "postgres":
            postgres = stack.enter_context(composed_postgres(tmp_path))
            settings = {"DATABASE_URL": postgres.url, "MINI101_SECRET_KEY": "k" * 64}
        web = Web(tmp_path, "web1", settings)
        stack.callback(web.close)
        if database == "postgres":
            web.call(fill_first_schema, path)
        found = web.call(upgraded_results)
    assert found["rated"] == found["ledger"]
    assert {fled for _, _, fled, *_ in found["ledger"]} == {False, True}
    assert (found["placed"], found["unplaced"]) == ({("finished", True), ("finished", False)}, 0)
