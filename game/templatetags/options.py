"""The declared options, with their words in the visitor's language."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.translation import gettext

from game.match.options import DEFAULTS, OPTIONS
from game.match.presets import DIFFERENCES, NEEDS, PRESETS, differences
from game.storage.models import Match
from game.wording import rule_words as words

register = template.Library()


@register.simple_tag
def options() -> dict[str, dict[str, Any]]:
    return {
        name: {
            **words.words_of(name),
            "allowed": about.allowed,
            "default": DEFAULTS[name],
            "is_difference": name in DIFFERENCES,
            "needs": NEEDS.get(name, ()),
            "needed_labels": [gettext(OPTIONS[other].label) for other in NEEDS.get(name, ())],
        }
        for name, about in OPTIONS.items()
    }


@register.simple_tag
def presets() -> list[dict[str, Any]]:
    return [
        {"name": name, "label": gettext(label), "hint": gettext(hint), "switched_on": switched_on}
        for name, (label, hint, switched_on) in PRESETS.items()
    ]


@register.simple_tag(name="differences")
def differences_in_words(chosen: Mapping[str, Any]) -> list[dict[str, Any]]:
    return list(map(words.words_of, differences(chosen)))


@register.simple_tag
def rule_words(match: Match | None = None) -> list[dict[str, Any]]:
    """Every rule and `unaided`, or those of a match. `book` marks what is no house rule."""
    return [
        words.words_of(name) | ({} if name in DIFFERENCES else {"book": True})
        for name in words.NAMED
        if match is None or match.chosen[name]
    ]


@register.simple_tag
def rule_summary(match: Match) -> str:
    return words.summary(match.chosen)


@register.simple_tag
def rule_tags(match: Match) -> list[str]:
    return words.tags(match.chosen)


@register.simple_tag
def rule_summaries() -> dict[str, Any]:
    """What the browser needs to say the same as `rule_summary`."""
    mixes = (preset for preset in PRESETS.values() if len(preset.switched_on) > 1)
    presets = {" ".join(preset.switched_on): gettext(preset.label) for preset in mixes}
    return {"presets": presets, "several": words.several()}
