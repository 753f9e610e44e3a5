"""Celery tasks: working out reviews, and picking up those that were lost."""

from celery import shared_task
from django.db.models import F, QuerySet

from config.lib import site_time
from config.lib.tasks import dispatch
from game.storage.records import finished_hands
from game.study.models import Review
from game.study.reviewer import review_apart

CLAIM_SECONDS = 60
ATTEMPTS = 3


@shared_task(name="game.tasks.work_out_review")
def work_out_review(review_id: int) -> None:
    """Safe to repeat, and to run twice at once: only the one that claims the review works."""
    free = _unclaimed().filter(pk=review_id, attempts__lt=ATTEMPTS)
    if not free.update(attempts=F("attempts") + 1, claimed_until=site_time.now() + CLAIM_SECONDS):
        return
    pending = Review.objects.filter(pk=review_id, status=Review.Status.PENDING)
    review = Review.objects.select_related("match").get(pk=review_id)
    findings = []
    for percent, found in review_apart(finished_hands(review.match)[review.hand - 1], review.seat):
        findings += found
        pending.update(percent=percent, claimed_until=site_time.now() + CLAIM_SECONDS)
    pending.update(status=Review.Status.DONE, percent=100, findings=findings, is_upheld=True)


@shared_task(name="game.tasks.sweep_reviews")
def sweep_reviews() -> None:
    """Restarts what a lost message or a dead worker left, and gives up on what keeps failing."""
    _unclaimed().filter(attempts__gte=ATTEMPTS).update(status=Review.Status.FAILED)
    for review_id in _unclaimed().order_by("pk").values_list("pk", flat=True):
        dispatch(work_out_review, review_id)


def _unclaimed() -> QuerySet[Review]:
    """No claim reaches far ahead, unless the clock was set back since."""
    pending, now = Review.objects.filter(status=Review.Status.PENDING), site_time.now()
    return pending.exclude(claimed_until__range=(now, now + 2 * CLAIM_SECONDS))
