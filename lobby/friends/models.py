"""What one player is to another."""

from django.db import models
from django.db.models import F, Q

from ratings.accounts.models import Player


class Tie(models.Model):
    """One player's side of a pair. Friends have a row each."""

    class State(models.TextChoices):
        NONE = "none"  # Kept only for its dates.
        ASKED = "asked"
        FRIEND = "friend"
        BLOCKED = "blocked"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    state = models.CharField(max_length=8, choices=State, default=State.NONE)
    # Of a request: whether `other` is given a notice of it.
    is_noticed = models.BooleanField(default=False)
    asked_at = models.DateTimeField(null=True)
    quiet_until = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_tie_a_pair"),
            models.CheckConstraint(condition=~Q(player=F("other")), name="tie_to_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player} to {self.other}: {self.state}"
