"""Fair play's part in what happens to an account."""

from typing import Any

from django.dispatch import receiver

from ratings.accounts.models import Player
from ratings.accounts.signals import exporting
from ratings.fair_play.models import Case, Conduct


@receiver(exporting)
def export_conduct(player: Player, **_: Any) -> dict[str, Any]:
    examined = Conduct.objects.filter(player=player).order_by("pk")
    cases = Case.objects.filter(player=player).order_by("pk")
    counts = ("turns", "own_turns", "hands", "opened", "passed_up", "fouls", "collects")
    return {
        "examined_matches": list(
            examined.values(
                "match", "ended_at", "chose_table", *counts, "discards", "taken", "lapse"
            )
        ),
        "fair_play_cases": list(cases.values("ground", "status", "changed_at")),
    }
