"""What queues and databases know by name: tasks, the schedule, models and migrations."""

import hashlib
import inspect
from pathlib import Path

from tests.released.kept import apart, differences
from tests.released.signatures import signature_faults, signature_of

_LABELS = ("game", "lobby", "ratings")


def record():
    return apart(registry)


def registry():
    import django
    from django.apps import apps
    from django.db.migrations.loader import MigrationLoader

    from config.celery import app

    django.setup()
    app.loader.import_default_modules()
    facts = {
        f"task {name}": signature_of(task.run)
        for name, task in sorted(app.tasks.items())
        if not name.startswith("celery.")
    }
    facts |= {f"schedule {name}": entry["task"] for name, entry in app.conf.beat_schedule.items()}
    models = (model._meta for model in apps.get_models())
    facts |= {f"model {meta.label}": True for meta in models if meta.app_label in _LABELS}
    for (label, name), migration in sorted(MigrationLoader(None).disk_migrations.items()):
        if label in _LABELS:
            source = Path(inspect.getfile(type(migration))).read_text(encoding="utf-8")
            facts[f"migration {label}.{name}"] = hashlib.sha256(source.encode()).hexdigest()
    return facts


def faults(old, new):
    for key, was in old.items():
        if key.startswith("task ") and key in new:
            yield from (f"{key} {fault}" for fault in signature_faults(was, new[key]))
        else:
            yield from differences({key: was}, new)
