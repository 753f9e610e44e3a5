"""The Celery app: `celery -A config.celery worker`, and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("mini101")
app.config_from_object("django.conf:settings", namespace="CELERY")
