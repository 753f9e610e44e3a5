"""Celery tasks: applying the ledger exactly once."""

from celery import shared_task
from django.db import transaction
from django.db.models import F

from ratings.accounts.models import Player
from ratings.ledger.models import RatingChange
from ratings.ledger.signals import change_applied
from ratings.ledger.standings import rerank


@shared_task(name="ratings.tasks.settle")
def settle(player_ids: list[int]) -> None:
    """Applies these players' pending changes. Safe to repeat, and to run twice at once."""
    for player_id in player_ids:
        _settle_player(player_id)


@shared_task(name="ratings.tasks.sweep")
def sweep() -> None:
    """Applies what a lost message or a dead worker left pending."""
    pending = RatingChange.objects.filter(rating_after=None)
    settle(list(pending.values_list("player_id", flat=True).distinct()))


@transaction.atomic
def _settle_player(player_id: int) -> None:
    row = Player.objects.filter(pk=player_id)
    rating = row.select_for_update(no_key=True).get().rating
    pending = RatingChange.objects.filter(player_id=player_id, rating_after=None)
    for change in sorted(pending.all(), key=lambda change: change.pk):
        claimed = pending.filter(pk=change.pk).update(rating_after=rating + change.points)
        if claimed:
            rating += change.points
            change.rating_after, steps = rating, change.steps
            row.update(
                rating=rating,
                fled_games=F("fled_games") + steps.fled,
                matches_played=F("matches_played") + steps.played,
                matches_won=F("matches_won") + steps.won,
            )
            change_applied.send(RatingChange, change=change)
    rerank(player_id)
