"""Running totals. A player's rows change only while the player is locked."""

from typing import Any

from django.db import models

from ratings.accounts.models import Player


def _player() -> "models.ForeignKey[Player, Player]":
    return models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)


class Figures(models.Model):
    """How a player plays."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # By the names that `shares.py` gives them. One that is 0 is left out.
    counts: "models.JSONField[dict[str, int]]" = models.JSONField(default=dict)
    # The fields of each `BestHand`, the best first.
    best: "models.JSONField[list[Any]]" = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"figures of {self.player_id}"


class Pairing(models.Model):
    """The matches that two players have both played to the end. `low` has the lower id."""

    pk = models.CompositePrimaryKey("low_id", "high_id")
    low = _player()
    high = _player()
    together = models.IntegerField(default=0)
    won_together = models.IntegerField(default=0)
    against = models.IntegerField(default=0)
    low_ahead = models.IntegerField(default=0)
    high_ahead = models.IntegerField(default=0)

    COUNTS = ("together", "won_together", "against", "low_ahead", "high_ahead")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["low", "-won_together", "together", "high"],
                condition=models.Q(won_together__gt=0),
                name="partners_of_low",
            ),
            models.Index(
                fields=["high", "-won_together", "together", "low"],
                condition=models.Q(won_together__gt=0),
                name="partners_of_high",
            ),
            # For an account that is exported or deleted.
            models.Index(fields=["high"], name="pairings_of_high"),
        ]

    def __str__(self) -> str:
        return f"{self.low_id} and {self.high_id}"


class SiteTotal(models.Model):
    """One part of the site's sums. With a single row, every match would wait for every other."""

    PARTS = 32

    part = models.SmallIntegerField(primary_key=True)
    hands = models.BigIntegerField(default=0)
    penalty = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"part {self.part}"


class Period(models.Model):
    """A week or a month whose gains are kept. Another time zone has other periods."""

    start = models.DateTimeField()
    end = models.DateTimeField()
    # Its gains are being taken from the ledger, and have been up to this player's id.
    filled_to = models.BigIntegerField(default=0)
    is_filled = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["end", "start"], name="one_period_a_span")]

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Gain(models.Model):
    """An active player's net points in a period."""

    pk = models.CompositePrimaryKey("player_id", "period_id")
    player = _player()
    period = models.ForeignKey(Period, models.CASCADE, related_name="gains", db_index=False)
    gained = models.IntegerField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["period", "-gained", "player"], name="gains_in_order")]

    def __str__(self) -> str:
        return f"{self.gained:+}"
