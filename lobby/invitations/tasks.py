"""Housekeeping, run by CELERY_BEAT_SCHEDULE."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from lobby.invitations.limits import KEPT_SECONDS
from lobby.invitations.models import Invitation, standing


@shared_task(name="lobby.tasks.prune_invitations")
def prune_invitations() -> None:
    old = Invitation.objects.filter(sent_at__lt=timezone.now() - timedelta(seconds=KEPT_SECONDS))
    spent = old.exclude(pk__in=standing())
    if spent.exists():
        spent.delete()
