"""A table's rules in the visitor's language. `chosen` has its options by name, as a card does."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext

from game.match.options import OPTIONS
from game.match.presets import DIFFERENCES, PRESETS, differences, preset_of

# Partners is left out: each page shows it in its own way.
NAMED = ("raising", *DIFFERENCES)


def words_of(name: str) -> dict[str, Any]:
    about = OPTIONS[name]
    return {"name": name, "label": gettext(about.label), "hint": about.hint and gettext(about.hint)}


def several() -> str:
    # Translators: always two or more.
    return gettext("{count} house rules")


def summary(chosen: Mapping[str, Any]) -> str:
    """A preset's name, one rule's label, or "3 house rules", after "Unaided". Empty if none."""
    found = differences(chosen)
    if "unaided" in found and len(found) > 1:
        return f"{gettext(OPTIONS['unaided'].label)} · {summary({**chosen, 'unaided': False})}"
    if len(found) < 2:
        return gettext(OPTIONS[found[0]].label) if found else ""
    preset = preset_of(chosen)
    return gettext(PRESETS[preset].label) if preset else several().format(count=len(found))


def tags(chosen: Mapping[str, Any]) -> list[str]:
    """For where room is short: raising, and the summary."""
    raising = gettext(OPTIONS["raising"].label) if chosen["raising"] else ""
    return [tag for tag in (raising, summary(chosen)) if tag]
