"""How each person played a rated match, and the cases that wait for staff."""

from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.accounts.models import Player


class Conduct(models.Model):
    """One person's play in one rated match. Only what they did themselves is counted."""

    class Lapse(models.TextChoices):
        THREW = "threw", _("threw the match")
        ABSENT = "absent", _("was mostly away")

    match = models.CharField(max_length=32)
    ended_at = models.DateTimeField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    # Opponents differ in it: it is the seat, or with partners 0 or 1.
    side = models.PositiveSmallIntegerField()
    chose_table = models.BooleanField(default=False)
    # The book's result. Who left has no place.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.SmallIntegerField(default=0)

    # `turns` are all that came to their seat while they held it.
    turns = models.PositiveIntegerField(default=0)
    own_turns = models.PositiveIntegerField(default=0)
    hands = models.PositiveSmallIntegerField(default=0)
    opened = models.PositiveSmallIntegerField(default=0)
    # For each such hand, its number and that of the first discard made in place of an opening.
    passed_up: "models.JSONField[list[list[int]]]" = models.JSONField(default=list)
    fouls = models.PositiveIntegerField(default=0)
    collects = models.PositiveIntegerField(default=0)
    # Whom most of their discards went to, how many did, and how many of those were taken and used.
    neighbour = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False
    )
    discards = models.PositiveIntegerField(default=0)
    taken = models.PositiveIntegerField(default=0)

    lapse = models.CharField(max_length=6, choices=Lapse, blank=True)
    # On all rows of a match: the lapse of two opponents of someone who gained.
    finding = models.CharField(max_length=6, choices=Lapse, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="examined_once")]
        # Without `ended_at`: nearly all rows that are kept lie in the window that is asked for.
        indexes = [models.Index(fields=["player"], name="conduct_of_a_player")]

    def __str__(self) -> str:
        return f"seat {self.seat} of {self.match}"


class Case(models.Model):
    """One player's gains, for staff to look into. It takes in new matches until it is closed."""

    class Ground(models.TextChoices):
        WITHDRAWN = "withdrawn", _("thrown matches, gains withdrawn")
        THROWN = "thrown", _("thrown matches, points still stand")
        ABSENT = "absent", _("wins over the same absent players")
        SIGNS = "signs", _("signs only")

    class Status(models.TextChoices):
        OPEN = "open", _("to be looked into")
        CLOSED = "closed", _("looked into")

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    ground = models.CharField(_("ground"), max_length=9, choices=Ground)
    status = models.CharField(
        _("status"), max_length=6, choices=Status, default=Status.OPEN, db_index=True
    )
    # The player's own row of each match.
    evidence = models.ManyToManyField(Conduct, related_name="cases")
    # As they stood when a match last came in: see `signs.py`.
    signs: "models.JSONField[list[dict[str, Any]]]" = models.JSONField(default=list)
    changed_at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        verbose_name = _("fair-play case")
        verbose_name_plural = _("fair-play cases")
        default_permissions = ("change", "view")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "ground"], condition=models.Q(status="open"), name="one_open_case"
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"
