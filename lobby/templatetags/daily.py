"""The lobby's strip, with the daily deal as it stands for this visitor."""

from typing import Any

from django import template
from django.http import HttpRequest

from lobby.daily import days, limits, streaks

register = template.Library()


@register.simple_tag
def daily_standing(request: HttpRequest) -> dict[str, Any]:
    states, deal = streaks.states_of(request.user.pk), days.deal_of()
    return {
        "state": states.get(deal.date),
        "streak": streaks.streak_of(states, deal.date).current,
        "commitment": deal.deals.commitments[0][: limits.COMMITMENT_SHOWN],
        "is_late": days.is_late(deal.date),
    }
