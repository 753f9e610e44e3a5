"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task

from lobby.links.keeping import close_spent


@shared_task(name="lobby.tasks.close_spent_tables")
def close_spent_tables() -> None:
    """Closes each private table whose day is over, unless someone sits at it."""
    close_spent()
