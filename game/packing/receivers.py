"""Has a match packed soon after its end."""

from typing import Any

from django.conf import settings
from django.dispatch import receiver

from config.lib.tasks import dispatch
from game.packing.tasks import pack_match
from game.signals import match_ended


@receiver(match_ended)
def have_packed(match_id: int, **_: Any) -> None:
    dispatch(pack_match, match_id, after=settings.PACK_SECONDS)
