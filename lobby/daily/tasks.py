"""Run by CELERY_BEAT_SCHEDULE. Both are safe to repeat, and to run twice at once."""

from celery import shared_task
from django.db.models import Exists, OuterRef

from lobby.daily import tries, yardstick
from lobby.daily.models import DailyDeal, DailyTry


@shared_task(name="lobby.tasks.close_daily_deals")
def close_daily_deals() -> None:
    tries.close_past_days()


@shared_task(name="lobby.tasks.score_daily_deals")
def score_daily_deals() -> None:
    """Has `expert` play each deal that somebody has begun. The newest comes first."""
    unscored = DailyDeal.objects.filter(expert_penalty=None)
    begun = unscored.filter(Exists(DailyTry.objects.filter(day=OuterRef("pk"))))
    for deal in begun.select_related("deals").order_by("-date"):
        unscored.filter(pk=deal.pk).update(expert_penalty=yardstick.expert_penalty(deal.deals))
