"""The Celery task that sends an alert. One that is lost stays lost: the page still has the news."""

import hashlib
import logging
from http import HTTPStatus
from typing import TYPE_CHECKING

from celery import shared_task
from django.conf import settings
from django.core.cache import cache

from config.lib.tasks import dispatch
from lobby.push import limits
from lobby.push.alerts import KINDS, Alert, seconds_left, still_concerned, subject_of, worded
from lobby.push.looking import has_noticed
from lobby.push.models import Subscription
from lobby.push.services import service_of

if TYPE_CHECKING:
    from lobby.push.exchange import Answer, Letter

logger = logging.getLogger(__name__)


@shared_task(name="lobby.tasks.send_alert")
def send_alert(alert: Alert, addressees: list[list[int]], retries: int = 0) -> None:
    """An addressee is a subscription's id and its player's, since a device may change hands."""
    ttl = seconds_left(alert) if settings.SENDS_PUSH else 0
    if not ttl:
        return
    players = still_concerned(alert, {player for _, player in addressees})
    if not retries:
        players = {player for player in players if _is_news_to(player, alert)}
    found = Subscription.objects.filter(pk__in=[pk for pk, _ in addressees], player__in=players)
    if due := [to for to in found if [to.pk, to.player_id] in addressees]:
        _send(alert, due, ttl, retries)


def _is_news_to(player: int, alert: Alert) -> bool:
    """True once, also if the broker delivers twice, or someone keeps leaving and coming back."""
    what = hashlib.sha256(f"{alert['kind']} {subject_of(alert)} {alert['by']}".encode()).hexdigest()
    return not has_noticed(player, alert) and cache.add(
        f"push.sent.{player}.{what}", True, limits.REPEAT_SECONDS
    )


def _send(alert: Alert, subscriptions: list[Subscription], ttl: int, retries: int) -> None:
    from lobby.push import exchange  # here, since most servers never need its libraries' memory

    letters: list[Letter] = []
    for to in subscriptions:
        service = service_of(to.endpoint, settings.PUSH_ORIGINS)
        if service is None:
            logger.warning("No alert went to subscription %s: its service is not allowed", to.pk)
        elif cache.get(f"push.resting.{service}"):
            _try_again(alert, to, retries)
        else:
            letters.append(exchange.Letter(to, service, worded(alert, to.language)))
    if letters:
        answers = exchange.post(letters, ttl, KINDS[alert["kind"]].urgency)
        for letter, answer in zip(letters, answers, strict=True):
            _follow_up(alert, letter, answer, retries)


def _follow_up(alert: Alert, letter: "Letter", answer: "Answer", retries: int) -> None:
    to, status = letter.subscription, answer.status
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        Subscription.objects.filter(pk=to.pk).delete()
    elif status is None or status >= HTTPStatus.MULTIPLE_CHOICES:
        # Only the service is named. The rest of an endpoint is the key to a device.
        cause = status or ("too slow" if answer.timed_out else "no answer")
        logger.warning("%s did not take an alert: %s", letter.service, cause)
        if answer.timed_out:  # Or every alert would hold a worker for as long.
            cache.set(f"push.resting.{letter.service}", True, limits.REST_SECONDS)
        if status in (None, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600)):
            _try_again(alert, to, retries, answer.retry_after)


def _try_again(alert: Alert, to: Subscription, retries: int, not_before: int = 0) -> None:
    for number, seconds in enumerate(limits.RETRY_SECONDS, 1):
        if number > retries and seconds >= not_before:
            dispatch(send_alert, alert, [[to.pk, to.player_id]], number, after=seconds)
            return
