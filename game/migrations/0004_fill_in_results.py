"""Gives the participants of the matches played so far the results that their logs hold."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

FLIGHT = -10


def result_of(end: Any, seat: int) -> tuple[int, int, int | None] | None:
    """None if the entry is damaged, which must not stop an upgrade."""
    try:
        result = (
            end["outcome"]["places"][seat],
            end["totals"][seat],
            end["outcome"]["changes"][seat],
        )
    except (LookupError, TypeError):
        return None
    return result if all(n is None or (type(n) is int and abs(n) < 2**15) for n in result) else None


def fill_in(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    connection = schema_editor.connection
    people = apps.get_model("game", "Participant").objects.using(connection.alias)
    people.filter(left=True, match__rated=True).update(change=FLIGHT)
    log = apps.get_model("game", "LogEntry").objects.using(connection.alias)
    ends = log.filter(kind="match_end", match__status="finished").values_list("match_id", "data")
    rows = (
        (*result, match_id, seat)
        for match_id, end in ends.iterator()
        for seat in range(4)
        if (result := result_of(end, seat))
    )
    # The ORM's bulk update would take minutes on a large site.
    update = """UPDATE game_participant SET place = %s, total = %s, change = %s
                WHERE match_id = %s AND seat = %s AND NOT "left" """
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 2000)):
            cursor.executemany(update, batch)


class Migration(migrations.Migration):
    dependencies = [("game", "0003_parking_and_results")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
