import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0010_statistics"),
    ]

    operations = [
        migrations.CreateModel(
            name="SharedDeals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secrets", models.JSONField()),
                ("starter", models.PositiveSmallIntegerField()),
                ("is_sealed", models.BooleanField(default=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="occasion",
            field=models.CharField(db_default="", default="", editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="match",
            name="deals",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="game.shareddeals",
            ),
        ),
    ]
