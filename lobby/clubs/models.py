"""Clubs and their members."""

import secrets
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.storage.models import new_code
from lobby.clubs.limits import NAME_LENGTH
from ratings.accounts.models import Player


def new_key() -> str:
    """Letters and digits only, so that no chat cuts it off the end of a link."""
    return secrets.token_hex(12)


class Club(models.Model):
    code = models.CharField(_("id"), max_length=14, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    is_listed = models.BooleanField(_("listed"), default=False)
    # The secret in its link. It is kept as it is, since members copy the link again and again.
    key = models.CharField(max_length=24, default=new_key, editable=False)
    # Whether the link only asks to join.
    needs_admission = models.BooleanField(default=False, editable=False)
    # Of its tables, by name. Holds only what differs from its default.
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
    # When they last had the club's page before them.
    seen_at = models.FloatField(default=0)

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
