"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore


@shared_task(name="ratings.tasks.clear_expired_sessions")
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
