import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0008_announcement"),
        ("ratings", "0006_guests"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastVisit",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("day", models.DateField()),
                ("is_first", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SiteDay",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("active", models.PositiveIntegerField(default=0)),
                ("accounts", models.PositiveIntegerField(default=0)),
                ("guests", models.PositiveIntegerField(default=0)),
                ("guests_signed_up", models.PositiveIntegerField(default=0)),
                ("back_next_day", models.PositiveIntegerField(default=0)),
                ("back_in_week", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name": "site status",
                "verbose_name_plural": "site status",
                "permissions": [("view_site_status", "Can view the site's status")],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="waiting_since",
            field=models.FloatField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="Wait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private", models.BooleanField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("people", "Started with four people"),
                            ("bots", "Started with bots"),
                            ("gave_up", "Left without playing"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ended_at", models.FloatField()),
                ("seconds", models.PositiveIntegerField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=["outcome", "private", "ended_at", "seconds"], name="recent_waits"
                    )
                ],
            },
        ),
    ]
