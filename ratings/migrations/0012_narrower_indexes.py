from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0011_suspension")]

    operations = [
        # In SQL, or SQLite would copy the whole table.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS ratings_conduct_ended_at_934e14d0",
            "CREATE INDEX ratings_conduct_ended_at_934e14d0 ON ratings_conduct (ended_at)",
            state_operations=[
                migrations.AlterField(
                    model_name="conduct", name="ended_at", field=models.DateTimeField()
                )
            ],
        ),
        migrations.RemoveIndex(model_name="conduct", name="conduct_of_a_player"),
        migrations.AddIndex(
            model_name="conduct", index=models.Index(fields=["player"], name="conduct_of_a_player")
        ),
        migrations.RemoveIndex(model_name="pairing", name="pairings_of_high"),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("won_together__gt", 0)),
                fields=["high", "-won_together", "together", "low"],
                name="partners_of_high",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing", index=models.Index(fields=["high"], name="pairings_of_high")
        ),
    ]
