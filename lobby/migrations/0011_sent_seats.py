"""Those who wait where quick play put them at the upgrade have not chosen their table."""

from typing import Any

from django.db import migrations


def mark_sent(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("lobby", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(is_placed=True).update(was_sent=True)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0010_fair_play")]

    operations = [migrations.RunPython(mark_sent, migrations.RunPython.noop)]
