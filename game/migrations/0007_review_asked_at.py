from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_warm_ups"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="asked_at",
            field=models.DateTimeField(null=True),
        ),
    ]
