"""Has a match counted when it ends, and again after each ruling."""

from typing import Any

from django.dispatch import receiver

from config.lib.tasks import dispatch
from game.signals import match_ended
from game.statistics import counting, tasks
from game.statistics.models import Recount
from ratings.ledger.models import Ruling
from ratings.ledger.signals import ruled


@receiver(match_ended)
def have_counted(match_id: int, **_: Any) -> None:
    if counting.uncounted().filter(pk=match_id).exists():
        dispatch(tasks.count_match, match_id)


@receiver(ruled)
def have_recounted(ruling: Ruling, **_: Any) -> None:
    Recount.objects.create(match=ruling.match)
    dispatch(tasks.recount_matches)
