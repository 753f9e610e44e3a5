"""The notices that no other row implies."""

from typing import Any

from django.db import models

from ratings.accounts.models import Player


class Notice(models.Model):
    """Kept until its player has seen it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    # The other fields of its frame. A table is named by its code, since it may be gone.
    facts: "models.JSONField[dict[str, Any]]" = models.JSONField()

    def __str__(self) -> str:
        return self.kind
