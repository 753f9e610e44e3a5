from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from ratings.accounts.look_alikes import look_key


def fill_in(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("ratings", "Player").objects.using(schema_editor.connection.alias)
    rows = [(look_key(name), pk) for pk, name in players.values_list("pk", "username")]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE ratings_player SET look_key = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_kind_of_change")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="look_key",
            field=models.CharField(db_default="", db_index=True, editable=False, max_length=40),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
