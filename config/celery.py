"""The Celery app: `celery -A config.celery worker`, and `beat`."""

from contextlib import suppress
from typing import Any

from celery import Celery, Task
from celery.signals import task_prerun
from django.db import Error, connection

from config.environment import load_settings
from config.lib import site_time

load_settings()

app = Celery("mini101")
app.config_from_object("django.conf:settings", namespace="CELERY")


@task_prerun.connect
def follow_site_time(sender: "Task[Any, Any]", **_: object) -> None:
    """A worker has no heartbeat that would do it."""
    if not sender.request.is_eager:
        with suppress(Error):  # The task meets the same error, and reports it.
            site_time.follow(site_time.read_offset(connection))
