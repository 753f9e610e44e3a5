"""Who asked whom to which table, and what came of it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.storage.models import Match
from lobby.tables.models import Table
from ratings.accounts.models import Player


class Invitation(models.Model):
    """It outlives its answer and its table for a while, since the limits count it."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    # Without a constraint, so that an older server can close the table during an upgrade.
    table = models.ForeignKey(
        Table, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    invited = models.ForeignKey(Player, models.CASCADE, related_name="+")
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    is_to_friend = models.BooleanField()
    # The seat that was held last, and how often one was. The hold itself is a `Seat`.
    seat = models.PositiveSmallIntegerField(null=True)
    holds = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sender", "invited"], condition=Q(state="open"), name="one_open_invitation"
            )
        ]

    def __str__(self) -> str:
        return f"{self.sender} to {self.invited}: {self.state}"


def standing() -> models.QuerySet[Invitation]:
    """Those that can still be accepted."""
    return Invitation.objects.filter(
        state=Invitation.State.OPEN,
        table__match__status=Match.Status.WAITING,
        sender__is_active=True,
    )
