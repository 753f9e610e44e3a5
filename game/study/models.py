"""Reviews of finished hands."""

from typing import Any

from django.db import models

from game.storage.models import Match


class Review(models.Model):
    """What one seat could have done better in one finished hand. It is worked out once."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="reviews", db_index=False)
    hand = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=7, choices=Status, default=Status.PENDING, db_index=True)
    asked_at = models.DateTimeField(null=True)  # None if an earlier release stored it
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Until then it is one worker's. A worker that dies stops renewing this.
    claimed_until = models.FloatField(default=0)
    findings: "models.JSONField[list[dict[str, Any]]]" = models.JSONField(default=list)
    # False for findings of an earlier release, until they are first read: see `stored.py`.
    is_upheld = models.BooleanField(db_default=False, default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "hand", "seat"], name="one_review_a_seat")
        ]

    def __str__(self) -> str:
        return f"hand {self.hand}, seat {self.seat}"
