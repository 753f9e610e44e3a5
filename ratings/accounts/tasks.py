"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from ratings.accounts.guests.leaving import free_idle_names
from ratings.accounts.suspension import end_due


@shared_task(name="ratings.tasks.clear_expired_sessions")
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


@shared_task(name="ratings.tasks.free_guest_names")
def free_guest_names() -> None:
    free_idle_names()


@shared_task(name="ratings.tasks.end_suspensions")
def end_suspensions() -> None:
    end_due()
