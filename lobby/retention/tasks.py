"""Housekeeping, run by CELERY_BEAT_SCHEDULE. It is safe to repeat, and to run twice at once."""

from celery import shared_task

from config.lib.tasks import dispatch
from game.storage import backlog
from lobby.retention.practice import delete_if_practice, old_unrated


@shared_task(name="lobby.tasks.prune_practice")
def prune_practice(below: int | None = None) -> None:
    """Does a batch and sends itself for the next, so that a rematch goes before what led to it."""
    left = old_unrated().filter(pk__lt=below) if below else old_unrated()
    batch = list(left.order_by("-pk")[: backlog.MATCHES_A_BATCH])
    for match in batch:
        delete_if_practice(match)
    if batch:
        dispatch(prune_practice, batch[-1].pk, after=backlog.REST_SECONDS)
