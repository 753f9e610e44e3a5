"""The outbox of rated matches that have yet to be examined."""

from django.db import models
from django.utils import timezone

from game.storage.models import Match


class Examination(models.Model):
    """Written with the match's end, and deleted with its verdict."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    attempts = models.PositiveSmallIntegerField(default=0)
    # Until then it is one worker's, or rests after a failure.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"match {self.pk}"
