import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0012_packing")]

    operations = [
        # `one_seat_a_match` begins with the match. In SQL, or SQLite would copy the whole table.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS game_participant_match_id_29b04851",
            "CREATE INDEX game_participant_match_id_29b04851 ON game_participant (match_id)",
            state_operations=[
                migrations.AlterField(
                    model_name="participant",
                    name="match",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="game.match",
                    ),
                )
            ],
        ),
        # Django adds this one on PostgreSQL, for searching by a prefix. Nothing does.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS game_match_code_8338d9a8_like", migrations.RunSQL.noop
        ),
    ]
