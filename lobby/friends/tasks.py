"""Forgetting old requests, run by CELERY_BEAT_SCHEDULE."""

from celery import shared_task

from config.lib import site_time
from lobby.friends.models import Tie


@shared_task(name="lobby.tasks.prune_ties")
def prune_ties() -> None:
    """What has ended is kept only while it keeps a new request quiet."""
    ended = Tie.objects.filter(state=Tie.State.NONE, quiet_until__lt=site_time.now())
    if ended.exists():
        ended.delete()
