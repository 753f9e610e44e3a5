"""What a match's page says of a ruling on it."""

from typing import Any

from django import template
from django.http import HttpRequest

from game.storage.models import Match
from ratings.fair_play.admin import MAY_RULE
from ratings.ledger.rulings import latest_ruling, why

register = template.Library()


@register.inclusion_tag("ratings/ruling.html")
def ruling_on(match: Match, request: HttpRequest) -> dict[str, Any]:
    ruling, reader = latest_ruling(match.code), request.user
    may_rule = reader.is_staff and reader.has_perms([MAY_RULE, "game.view_match"])
    is_told = ruling and (may_rule or match.participants.filter(player=reader.pk or 0).exists())
    return {
        "code": match.code,
        "ruling": ruling,
        "why": why(ruling.kind, ruling.reason) if ruling and is_told else "",
        "may_rule": may_rule,
    }
