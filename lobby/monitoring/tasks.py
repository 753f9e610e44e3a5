"""Forgetting old visits and waits, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task

from lobby.monitoring import days, waits


@shared_task(name="lobby.tasks.prune_figures")
def prune_figures() -> None:
    days.prune()
    waits.prune()
