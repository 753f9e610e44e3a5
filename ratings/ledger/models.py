"""The ledger's rows, and the counts from which a place is summed."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.accounts.models import Player


class _WithFled(models.Manager["RatingChange"]):
    """Queries can name `fled`, which was a column in 0.1.0."""

    def get_queryset(self) -> "models.QuerySet[RatingChange]":
        fled = models.Q(kind=RatingChange.Kind.FLIGHT)
        return super().get_queryset().annotate(fled=fled)  # type: ignore[no-redef]


class RatingChange(models.Model):
    """What one rated match did to one player's rating. Pending until applied."""

    class Kind(models.TextChoices):
        RESULT = "result", _("result")
        FLIGHT = "flight", _("flight")

    player = models.ForeignKey(
        Player, models.PROTECT, related_name="changes", db_index=False, verbose_name=_("player")
    )
    match = models.CharField(_("match"), max_length=32)
    hands = models.PositiveSmallIntegerField()
    partners = models.BooleanField()
    private = models.BooleanField()
    kind = models.CharField(_("kind"), max_length=12, choices=Kind, default=Kind.RESULT)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    total = models.IntegerField(null=True, blank=True)
    points = models.SmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    # Null while the change is pending.
    rating_after = models.IntegerField(null=True, blank=True)

    objects = _WithFled()

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = [
            models.UniqueConstraint(fields=["match", "player"], name="one_change_a_match")
        ]
        indexes = [
            models.Index(fields=["player", "-id"], name="changes_of_a_player"),
            models.Index(
                fields=["player"], condition=models.Q(rating_after=None), name="pending_changes"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.points:+} ({self.match})"

    @property
    def fled(self) -> bool:
        return self.kind == self.Kind.FLIGHT

    @fled.setter
    def fled(self, fled: bool) -> None:
        if fled != self.fled:
            self.kind = self.Kind.FLIGHT if fled else self.Kind.RESULT

    @property
    def won(self) -> bool:
        """A tie of all four is first place, but no win."""
        return self.place == 1 and self.points > 0


class RatingCount(models.Model):
    """How many ranked players have a rating. A place is a sum of these, however many play."""

    rating = models.IntegerField(primary_key=True)
    players = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.players} at {self.rating}"
