"""Keeps a try in step with its match and its player's account."""

from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from game.match.occasions import DAILY
from game.signals import match_ended, way_out_sought
from lobby.daily import tries
from lobby.daily.models import DailyDeal, DailyTry
from lobby.tables.models import Table
from lobby.tables.signals import page_options_sought
from ratings.accounts.models import Player
from ratings.accounts.signals import becoming_bot, deleting, exporting


@receiver(match_ended)
def settle_try(match_id: int, **_: Any) -> None:
    tries.settle(match_id)


@receiver(page_options_sought)
def dress_table(request: HttpRequest, table: Table, **_: Any) -> dict[str, Any] | None:
    if table.match.occasion != DAILY:
        return None
    deal = DailyDeal.objects.filter(deals=table.match.deals_id).first()
    if deal is None:
        return None
    theirs = DailyTry.objects.filter(match=table.pk, player=request.user.pk or 0)
    if table.match.ended_at and theirs.filter(state=DailyTry.State.LEFT).exists():
        return {"instead": deal.get_absolute_url()}
    return {
        "clock": False,
        "label": gettext("Daily deal"),
        "exit": {"path": deal.get_absolute_url(), "label": gettext("The day's results")},
        "ended": gettext("The daily deal is played"),
        "lapse": {
            "title": gettext("The day is over, and a new deal is ready"),
            "path": reverse("daily"),
            "label": gettext("Go to today's deal"),
        },
        "later": gettext("Continue later"),
        "leaving": gettext(
            "This uses up today's try: you get no result, and cannot start again. For a break,"
            " choose “Continue later” or just close the page."
        ),
    }


@receiver(way_out_sought)
def lead_from_seal(code: str, **_: Any) -> dict[str, str] | None:
    is_daily = DailyTry.objects.filter(match__code=code).exists()
    return {"url": reverse("daily"), "label": gettext("Daily deal")} if is_daily else None


@receiver(becoming_bot)
def refuse_while_playing(player: Player, **_: Any) -> None:
    if tries.in_play().filter(player=player).exists():
        message = gettext("Finish or leave the daily deal first: a bot cannot play it.")
        raise ValidationError(message, code="seated")


@receiver(exporting)
def export_tries(player: Player, **_: Any) -> dict[str, Any]:
    theirs = DailyTry.objects.filter(player=player).order_by("day")
    rows = theirs.values_list("day", "match__code", "state", "penalty", "finished_at")
    names = ("date", "match", "state", "penalty", "finished_at")
    return {"daily_deals": [dict(zip(names, row, strict=True)) for row in rows]}


@receiver(deleting)
def forget_tries(player: Player, **_: Any) -> None:
    DailyTry.objects.filter(player=player).delete()
