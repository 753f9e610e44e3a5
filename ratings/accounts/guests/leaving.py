"""The end of a guest, who can never log in again: at a log-out, or after a month away."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from config.lib.locks import retry_deadlocks
from ratings.accounts import signals
from ratings.accounts.guests.activity import NOTED_EVERY
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.locking import lock_with_tables
from ratings.accounts.models import Player

IDLE_DAYS = 30


def _guests() -> QuerySet[Player]:
    return Player.objects.filter(is_guest=True, is_deleted=False)


@retry_deadlocks
@transaction.atomic
def end_guest(player_id: int) -> None:
    """Frees their name and seat, unless another tab has just signed them up."""
    guest = lock_with_tables(player_id)
    if guest.is_guest:
        delete_account(guest)


def free_idle_names() -> None:
    before = timezone.now() - timedelta(days=IDLE_DAYS) - NOTED_EVERY
    for player_id in list(_idle_since(before).values_list("pk", flat=True)):
        _end_if_idle(player_id, before)


@retry_deadlocks
@transaction.atomic
def _end_if_idle(player_id: int, before: datetime) -> None:
    lock_with_tables(player_id)
    guest = _idle_since(before).filter(pk=player_id).first()
    if guest and not any(answer for _, answer in signals.is_seated.send(Player, player=guest)):
        delete_account(guest)


def _idle_since(moment: datetime) -> QuerySet[Player]:
    return _guests().alias(seen=Coalesce("last_login", "date_joined")).filter(seen__lt=moment)
