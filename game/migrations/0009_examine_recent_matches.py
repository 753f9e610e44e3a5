"""Puts the last 30 days' rated matches up for examination. The sweep does the work."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def ask_for_examinations(apps: Any, schema_editor: Any) -> None:
    examination, database = apps.get_model("game", "Examination"), schema_editor.connection.alias
    since = timezone.now() - timedelta(days=30)
    matches = apps.get_model("game", "Match").objects.using(database)
    recent = matches.filter(rated=True, status="finished", ended_at__gte=since)
    examination.objects.using(database).bulk_create(
        (examination(match_id=pk) for pk in recent.values_list("pk", flat=True)), batch_size=2000
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0008_fair_play")]

    operations = [migrations.RunPython(ask_for_examinations, migrations.RunPython.noop)]
