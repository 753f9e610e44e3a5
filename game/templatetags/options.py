"""The declared options, with their words in the visitor's language."""

from typing import Any

from django import template
from django.utils.translation import gettext

from game.engine.rules import Rules
from game.match.options import DEFAULTS, OPTIONS
from game.storage.models import Match

register = template.Library()


@register.simple_tag
def options() -> dict[str, dict[str, Any]]:
    return {
        name: {
            "name": name,
            "label": gettext(about.label),
            "hint": about.hint and gettext(about.hint),
            "allowed": about.allowed,
            "default": DEFAULTS[name],
        }
        for name, about in OPTIONS.items()
    }


@register.simple_tag
def rule_words(match: Match | None = None) -> list[dict[str, str]]:
    """Every rule, or those of a match. Partners is left out: each page shows it in its own way."""
    return [
        {"name": name, "label": option["label"], "hint": option["hint"]}
        for name, option in options().items()
        if name in Rules._fields and name != "partners" and (match is None or match.chosen[name])
    ]
