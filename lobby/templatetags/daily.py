"""The lobby's strip, with the daily deal as it stands for this visitor."""

from typing import Any

from django import template
from django.http import HttpRequest

from lobby.daily import days, streaks

register = template.Library()


@register.simple_tag
def daily_standing(request: HttpRequest) -> dict[str, Any]:
    states, today = streaks.states_of(request.user.pk), days.today()
    return {"state": states.get(today), "streak": streaks.streak_of(states, today).current}
