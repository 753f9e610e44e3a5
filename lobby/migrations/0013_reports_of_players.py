from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0012_privacy_addition"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("chat", "a chat message"),
                    ("name", "an offensive or misleading name"),
                    ("cheating", "cheating"),
                    ("stalling", "stalling the game"),
                ],
                db_default="chat",
                default="chat",
                max_length=10,
                verbose_name="about",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="match",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="report",
            name="note",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AlterField(
            model_name="report",
            name="line",
            field=models.BigIntegerField(editable=False, null=True),
        ),
    ]
