"""Each day's deal, and each player's one try at it."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from game.storage.models import Match, SharedDeals
from ratings.accounts.models import Player

SEAT, LEVEL = 0, "expert"


class DailyDeal(models.Model):
    date = models.DateField(primary_key=True)
    deals = models.OneToOneField(SharedDeals, models.PROTECT, related_name="+")
    # What `expert` scores from the player's seat. Null until that is worked out.
    expert_penalty = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily_on", args=[self])


class DailyTry(models.Model):
    class State(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        LEFT = "left"
        LAPSED = "lapsed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    day = models.ForeignKey(DailyDeal, models.PROTECT, related_name="tries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)
    # Only a finished one has these.
    penalty = models.IntegerField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day")]
        indexes = [
            models.Index(fields=["day", "penalty", "finished_at", "player"], name="daily_list"),
            models.Index(fields=["day"], condition=Q(state="playing"), name="tries_in_play"),
        ]

    def __str__(self) -> str:
        return f"{self.player} ({self.day_id})"
