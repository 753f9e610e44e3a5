"""Clubs, their members, those who wait at their doors, and their points."""

import secrets
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.match.options import OPTIONS, MatchOptions
from game.storage.models import Match, new_code
from lobby.clubs.limits import NAME_LENGTH
from ratings.accounts.models import Player


def new_key() -> str:
    """Letters and digits only, so that no chat cuts it off the end of a link."""
    return secrets.token_hex(12)


class Club(models.Model):
    code = models.CharField(_("id"), max_length=14, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    is_listed = models.BooleanField(_("listed"), default=False)
    may_be_listed = models.BooleanField(_("may be listed"), default=True, db_default=True)
    # The secret in its link. It is kept as it is, since members copy the link again and again.
    key = models.CharField(max_length=24, default=new_key, editable=False)
    # Whether the link only asks to join.
    needs_admission = models.BooleanField(default=False, editable=False)
    # Of the tables that its button opens, by name. Empty until its owner chooses.
    options: "models.JSONField[dict[str, Any]]" = models.JSONField(default=dict, editable=False)
    founded_at = models.DateTimeField(_("founded"), default=timezone.now, editable=False)
    # When a member last asked who is coming.
    called_at = models.FloatField(default=0, editable=False)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.code}/"

    @property
    def link(self) -> str:
        return f"/clubs/{self.code}/join/{self.key}/"

    @property
    def table_options(self) -> MatchOptions:
        # A newer release, on the same database, may have stored an option that is unknown here.
        known = {name: value for name, value in self.options.items() if name in OPTIONS}
        return MatchOptions.of({"friendly": True, "auto_start": True} | known)


class Role(models.TextChoices):
    OWNER = "owner"
    HELPER = "helper"
    MEMBER = "member"


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)
    wants_calls = models.BooleanField(default=True)
    called_at = models.FloatField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role="owner"), name="one_owner_a_club"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class Applicant(models.Model):
    """No member: someone who asks to be one, or was sent away, or both."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applicants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_asking = models.BooleanField(default=False)
    # Removed or turned down. The link no longer lets them in, and their asking alerts nobody.
    was_refused = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_plea_a_club")]

    def __str__(self) -> str:
        return f"{self.player} outside {self.club}"


class SeasonMatch(models.Model):
    """A match that counts in a club's standings, as was settled when it began."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    season = models.DateField()  # its first day

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["club", "season"], name="matches_of_a_season")]

    def __str__(self) -> str:
        return str(self.match)


class ClubScore(models.Model):
    """What a match gave one player, before any ruling on it."""

    counted = models.ForeignKey(SeasonMatch, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.SmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["counted", "player"], name="one_score_a_match")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.points:+}"
