"""What has been counted of each match, and what has to be counted again."""

from django.db import models

from game.storage.models import Match


class CountedMatch(models.Model):
    """With this, a ruling takes out exactly what went in, whatever becomes of the log."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="counted")
    hands = models.BinaryField()  # `Hands` of ratings/statistics/facts.py: MessagePack, in zlib
    standing = models.CharField(max_length=12)  # under which the totals hold it

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"counted match {self.match_id}"


class Recount(models.Model):
    """The outbox of rulings. A mark on the match would take its lock out of order."""

    match = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"recount {self.pk}"
