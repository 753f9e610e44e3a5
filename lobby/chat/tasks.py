"""Forgetting old chat, run by CELERY_BEAT_SCHEDULE."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from lobby.chat import limits
from lobby.chat.models import ChatLine, Report, Silence


@shared_task(name="lobby.tasks.prune_chat")
def prune_chat() -> None:
    now = timezone.now()
    ChatLine.objects.filter(said_at__lt=now - timedelta(days=limits.CHAT_KEPT_DAYS)).delete()
    Report.objects.filter(made_at__lt=now - timedelta(days=limits.REPORTS_KEPT_DAYS)).delete()
    Silence.objects.filter(until__lt=now).delete()
