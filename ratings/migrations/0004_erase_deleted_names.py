from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from ratings.accounts.admin_log import erase_names


def erase(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    log, players = (
        apps.get_model(label).objects.using(schema_editor.connection.alias)
        for label in ("admin.LogEntry", "ratings.Player")
    )
    deleted = players.filter(is_deleted=True).values_list("pk", flat=True)
    erase_names(log, players, dict.fromkeys(deleted, ""))


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0003_look_key"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(erase, migrations.RunPython.noop)]
