"""Telling a player what staff did about them, and why."""

import re
from typing import Any

from django.utils.translation import gettext

from config.lib.refusal import Refusal
from ratings.staff.models import StaffAction
from ratings.staff.record import words_for


def readable(text: str) -> str:
    """With words in the place of an erased name."""
    return re.sub(r"\bdeleted:\d+", gettext("Deleted player"), text)


def with_reason(text: str, reason: str) -> str:
    return " ".join((text, gettext("Reason:"), readable(reason))) if reason else text


class Explained(Refusal):
    """A refusal whose message ends with the `reason` among its details."""

    @property
    def message(self) -> str:
        return with_reason(super().message, str(self.details["reason"]))


def latest_reason(player_id: int, action: str) -> str:
    rows = StaffAction.objects.filter(player=player_id, action=action).order_by("pk")
    return rows.values_list("reason", flat=True).last() or ""


def told_to(player_id: int) -> list[dict[str, Any]]:
    """Newest first. It does not say who of the staff acted."""
    rows = StaffAction.objects.filter(player=player_id).order_by("-pk")
    told = rows.values("created_at", "action", "reason", "until", "match", "detail")
    return [
        {**row, "reason": readable(row["reason"]), "words": words_for(row["action"])}
        for row in told
    ]


def export(player_id: int) -> dict[str, Any]:
    own = StaffAction.objects.filter(by=player_id).order_by("-pk")
    return {
        "staff_actions": told_to(player_id),
        "actions_as_staff": list(own.values("created_at", "action", "reason")),
    }
