"""Keeps gains in step with the ledger, and figures with each account."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, suspension_changed
from ratings.ledger.models import RatingChange
from ratings.ledger.signals import change_applied
from ratings.statistics.figures import figures_of, seen_from
from ratings.statistics.gains import kept_periods, regain
from ratings.statistics.models import Figures, Gain, Pairing


@receiver(change_applied)
def follow_ledger(change: RatingChange, **_: Any) -> None:
    moment = change.original.created_at
    for period in kept_periods().filter(start__lte=moment, end__gt=moment):
        regain(period, [change.player_id])


@receiver(suspension_changed)
def follow_suspension(player: Player, **_: Any) -> None:
    for period in kept_periods():
        regain(period, [player.pk])


@receiver(deleting)
def erase_figures(player: Player, **_: Any) -> None:
    Figures.objects.filter(player=player).delete()
    Gain.objects.filter(player=player).delete()
    _pairings_of(player).delete()


@receiver(exporting)
def export_figures(player: Player, **_: Any) -> dict[str, Any]:
    pairings = _pairings_of(player).select_related("low", "high").order_by("low", "high")
    gains = Gain.objects.filter(player=player).order_by("period")
    return {
        "statistics": figures_of(player, player.pk),
        "played_with": [
            {"name": (row.high if row.low == player else row.low).username}
            | seen_from(player.pk, row)
            for row in pairings
        ],
        "gains": [
            {"from": start, "until": end, "gained": gained}
            for start, end, gained in gains.values_list("period__start", "period__end", "gained")
        ],
    }


def _pairings_of(player: Player) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(low=player) | Q(high=player))
