import django.db.models.deletion
import django.db.models.manager
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

IS_PACKED = (
    "EXISTS (SELECT 1 FROM game_packedlog WHERE match_id = NEW.match_id AND last_seq >= NEW.seq)"
)
TRIGGER = "CREATE TRIGGER packed_seq_is_taken AFTER INSERT ON game_logentry FOR EACH ROW"
STATEMENTS = {
    "sqlite": [f"{TRIGGER} WHEN {IS_PACKED} BEGIN SELECT RAISE(ABORT, 'the entry is packed'); END"],
    # After the insert, and with a new snapshot: the insert may have waited for the packer's commit.
    "postgresql": [
        "CREATE FUNCTION game_refuse_packed_seq() RETURNS trigger LANGUAGE plpgsql VOLATILE AS $$"
        f" BEGIN IF {IS_PACKED} THEN RAISE unique_violation USING MESSAGE = 'the entry is packed';"
        " END IF; RETURN NULL; END $$",
        f"{TRIGGER} EXECUTE FUNCTION game_refuse_packed_seq()",
    ],
}
UNDOING = {
    "sqlite": "DROP TRIGGER packed_seq_is_taken",
    "postgresql": "DROP FUNCTION game_refuse_packed_seq CASCADE",
}


def add_trigger(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)


def drop_trigger(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if apps.get_model("game", "PackedLog").objects.using(schema_editor.connection.alias).exists():
        raise RuntimeError("going back would lose the packed logs: restore a backup instead")
    schema_editor.execute(UNDOING[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("game", "0011_occasions")]

    operations = [
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="packed",
                        serialize=False,
                        to="game.match",
                    ),
                ),
                ("last_seq", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.AlterModelManagers(
            name="logentry", managers=[("stored", django.db.models.manager.Manager())]
        ),
        migrations.AddField(
            model_name="match",
            name="is_packed",
            field=models.BooleanField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="server",
            name="packed_version",
            field=models.PositiveSmallIntegerField(db_default=0, default=1),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(
                    ("ended_at__isnull", False), ("is_packed__isnull", True), ("parked_at", None)
                ),
                fields=["ended_at"],
                name="unpacked_matches",
            ),
        ),
        migrations.RunPython(add_trigger, drop_trigger),
    ]
