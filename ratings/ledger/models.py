"""The ledger's rows, the rulings that correct them, and the counts that give a place."""

from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.accounts.models import Player
from ratings.staff.models import StaffAction


class Steps(NamedTuple):
    """What a row adds to a player's counts of matches."""

    played: int = 0
    won: int = 0
    fled: int = 0


class Ruling(models.Model):
    """A decision about a match's points. Rows are only appended, and the latest stands."""

    class Kind(models.TextChoices):
        WITHDRAWAL = "withdrawal", _("gains withdrawn")
        RESTORATION = "restoration", _("points restored")
        ANNULMENT = "annulment", _("match annulled")

    match = models.CharField(_("match"), max_length=32, db_index=True)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    # Has who made it and why. The site's own rulings have neither.
    action = models.OneToOneField(StaffAction, models.PROTECT, related_name="+", editable=False)
    created_at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        default_permissions = ("add", "view")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.match})"

    @property
    def reason(self) -> str:
        return self.action.reason

    @property
    def changes(self) -> "models.QuerySet[RatingChange]":
        return RatingChange.objects.filter(match=self.match, ruling=self)


class _WithFled(models.Manager["RatingChange"]):
    """Queries can name `fled`, which was a column in 0.1.0."""

    def get_queryset(self) -> "models.QuerySet[RatingChange]":
        fled = models.Q(kind=RatingChange.Kind.FLIGHT)
        return super().get_queryset().annotate(fled=fled)  # type: ignore[no-redef]


class RatingChange(models.Model):
    """What a rated match, or a ruling on it, did to one player's rating. Pending until applied."""

    class Kind(models.TextChoices):
        RESULT = "result", _("result")
        FLIGHT = "flight", _("flight")
        WITHDRAWAL = "withdrawal", _("gains withdrawn")
        RESTORATION = "restoration", _("points restored")
        ANNULMENT = "annulment", _("match annulled")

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
    # Set on a correction, which has no place or total of its own.
    ruling = models.ForeignKey(
        Ruling, models.PROTECT, null=True, related_name="+", db_index=False, editable=False
    )

    objects = _WithFled()

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = [
            models.UniqueConstraint(
                "match", "player", Coalesce("ruling", 0), name="one_change_a_ruling"
            )
        ]
        indexes = [
            models.Index(fields=["player", "-id"], name="changes_of_a_player"),
            models.Index(
                fields=["player", "created_at"], condition=models.Q(kind="flight"), name="flights"
            ),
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

    @cached_property
    def original(self) -> "RatingChange":
        """The result or flight that this row corrects, or else the row itself."""
        return self._of_its_match().get(ruling=None) if self.ruling_id else self

    @property
    def steps(self) -> Steps:
        after = self.original.worth(self.kind)[1]
        if not self.ruling_id:
            return after
        previous = self._of_its_match().filter(pk__lt=self.pk).latest("pk")
        before = self.original.worth(previous.kind)[1]
        return Steps(*(new - old for new, old in zip(after, before, strict=True)))

    def worth(self, standing: str) -> tuple[int, Steps]:
        """The points and counts that this result or flight comes to under a kind of ruling."""
        if standing == Ruling.Kind.ANNULMENT:
            return 0, Steps()
        if standing == Ruling.Kind.WITHDRAWAL and self.points > 0:
            return 0, Steps(played=1)
        return self.points, Steps(int(not self.fled), int(self.won), int(self.fled))

    def _of_its_match(self) -> "models.QuerySet[RatingChange]":
        return RatingChange.objects.filter(match=self.match, player_id=self.player_id)


class RatingCount(models.Model):
    """How many ranked players have a rating. A place is a sum of these, however many play."""

    rating = models.IntegerField(primary_key=True)
    players = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.players} at {self.rating}"
