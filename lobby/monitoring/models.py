"""Totals by day, waits without names, and of a player only the day of their last visit."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.accounts.models import Player

MAY_WATCH = "lobby.view_site_status"


class SiteDay(models.Model):
    day = models.DateField(primary_key=True)
    active = models.PositiveIntegerField(default=0)
    accounts = models.PositiveIntegerField(default=0)
    guests = models.PositiveIntegerField(default=0)
    guests_signed_up = models.PositiveIntegerField(default=0)
    # Of this day's new accounts and guests.
    back_next_day = models.PositiveIntegerField(default=0)
    back_in_week = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = _("site status")
        default_permissions = ()
        permissions = [("view_site_status", "Can view the site's status")]

    def __str__(self) -> str:
        return str(self.day)


class LastVisit(models.Model):
    # Without a constraint, writing one waits for no lock on a player.
    player = models.OneToOneField(
        Player, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    day = models.DateField()
    is_first = models.BooleanField(default=False)  # They joined on that day.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"player {self.player_id} on {self.day}"


class Wait(models.Model):
    """One person's time at a waiting table. It names neither."""

    class Outcome(models.TextChoices):
        PEOPLE = "people", _("Started with four people")
        BOTS = "bots", _("Started with bots")
        GAVE_UP = "gave_up", _("Left without playing")

    private = models.BooleanField()
    outcome = models.CharField(max_length=8, choices=Outcome)
    ended_at = models.FloatField()
    seconds = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["outcome", "private", "ended_at", "seconds"], name="recent_waits")
        ]

    def __str__(self) -> str:
        return f"{self.outcome} after {self.seconds} s"
