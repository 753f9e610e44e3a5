"""Celery tasks: packing logs. Each is safe to repeat, and to run twice at once."""

import logging
import time
from datetime import timedelta
from functools import partial

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from game.packing import packer
from game.storage import backlog
from game.storage.models import Match

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.01


@shared_task(name="game.tasks.pack_match")
def pack_match(match_id: int) -> None:
    if packer.may_pack():
        for match in packer.unpacked().filter(pk=match_id):
            _pack(match)


@shared_task(name="game.tasks.pack_backlog")
def pack_backlog(run: str | None = None) -> None:
    """Packs what earlier releases or lost messages left."""
    if packer.may_pack():
        # An end that lies further ahead is from before the clock was set back.
        now, wait = timezone.now(), timedelta(seconds=settings.PACK_SECONDS)
        due = packer.unpacked().exclude(ended_at__range=(now - wait, now + wait))
        backlog.work_on(due, _pack_and_pause, pack_backlog, run)


@shared_task(name="game.tasks.retry_unpacked")
def retry_unpacked() -> None:
    """The host may have mended what was damaged."""
    backlog.make_due_again("is_packed")


def _pack_and_pause(match: Match) -> None:
    """So that a move waits for one match at most, and not for the rest of a batch."""
    _pack(match)
    time.sleep(_PAUSE_SECONDS)


def _pack(match: Match) -> None:
    work = partial(packer.pack, match.pk)
    if not backlog.attempt(work, match, logger, done="packed", left="unpacked"):
        packer.unpacked().filter(pk=match.pk).update(is_packed=False)
