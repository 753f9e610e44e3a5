"""Puts each rated match up for examination, in the transaction that ends it."""

from typing import Any

from django.dispatch import receiver

from config.lib.tasks import dispatch
from game.fair_play.models import Examination
from game.fair_play.tasks import examine
from game.signals import match_ended
from game.storage.models import Match


@receiver(match_ended)
def ask_for_examination(match_id: int, **_: Any) -> None:
    if Match.objects.filter(pk=match_id, rated=True, status=Match.Status.FINISHED).exists():
        Examination.objects.get_or_create(match_id=match_id)
        dispatch(examine, match_id)
