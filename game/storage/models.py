"""A match, who has sat in it, its log, and the processes that serve it."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game.engine.deal import commitment_to
from game.match.options import DEFAULTS, MatchOptions, may_be_rated
from game.packed_format import codec
from game.storage.whole_log import StoredRows, WholeLog

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


# These options have a column. The others share `more_options`, so a new one needs no migration.
OPTION_COLUMNS = ("hands", "partners", "raising", "turn_seconds", "private")


def new_code() -> str:
    """Too long to guess, since knowing a private match's code is what admits one to it."""
    return "".join(secrets.choice(_CODE_LETTERS) for _place in range(14))


class Server(models.Model):
    """A serving process that was alive lately."""

    seen_at = models.FloatField()
    # Since when some server has been able to play without a break. Clocks start anew from it.
    up_since = models.FloatField()
    # The newest packed format that it reads. A release from before packing leaves it at 0.
    packed_version = models.PositiveSmallIntegerField(default=codec.VERSION, db_default=0)

    def __str__(self) -> str:
        return f"server {self.pk}"


class SharedDeals(models.Model):
    """Deals that are fixed beforehand, for several tables to play."""

    secrets: "models.JSONField[list[str]]" = models.JSONField()  # one for each hand
    starter = models.PositiveSmallIntegerField()  # of the first hand
    # Meanwhile their matches are hidden: see `access.py`.
    is_sealed = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"deals {self.pk}"

    @property
    def commitments(self) -> list[str]:
        return [commitment_to(secret) for secret in self.secrets]


# The log of a match that was given up must stay as it is.
UNPACKED = Q(ended_at__isnull=False, is_packed__isnull=True, parked_at=None)


class Match(models.Model):
    """The options of a match, and a summary of its log for queries. The log is the truth."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("waiting")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        VOID = "void", _("void")

    code = models.CharField(max_length=14, unique=True, default=new_code, editable=False)
    hands = models.PositiveSmallIntegerField()
    partners = models.BooleanField(default=False)
    raising = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(default=45)
    private = models.BooleanField(default=False)
    # Holds only what differs from its default.
    more_options: "models.JSONField[dict[str, Any]]" = models.JSONField(default=dict, blank=True)
    rated = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # Since when its log could not be read. It stays set on a match that was given up for that.
    parked_at = models.DateTimeField(_("parked since"), null=True, blank=True, editable=False)
    # The process that runs the clock and the bots, or that keeps trying to read a parked match.
    keeper = models.ForeignKey(Server, models.SET_NULL, null=True, blank=True, editable=False)
    # Who passes a wait with it. A warm-up has no participants, and may be deleted at any moment.
    warm_up_of = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", editable=False
    )
    # One of `game.match.occasions`, or empty.
    occasion = models.CharField(max_length=10, default="", db_default="", editable=False)
    deals = models.ForeignKey(
        SharedDeals, models.PROTECT, null=True, related_name="matches", editable=False
    )
    # Into its players' figures. False if that was tried and failed.
    is_counted = models.BooleanField(null=True, editable=False)
    # False if its log is damaged, and so was left as it is.
    is_packed = models.BooleanField(null=True, editable=False)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["status", "keeper"]),
            models.Index(
                fields=["ended_at"],
                condition=Q(rated=True, ended_at__isnull=False, is_counted__isnull=True),
                name="uncounted_matches",
            ),
            models.Index(fields=["ended_at"], condition=UNPACKED, name="unpacked_matches"),
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def is_parked(self) -> bool:
        return self.parked_at is not None and self.status == Match.Status.RUNNING

    @property
    def is_friendly(self) -> bool:
        """Unrated by its options, with a person in each seat. A match against bots is practice."""
        if may_be_rated(self.chosen):
            return False
        return len({one.seat for one in self.participants.all() if not one.player.is_bot}) == 4

    @property
    def chosen(self) -> dict[str, Any]:
        """The options by name, even those that only a newer release knows."""
        columns = {name: getattr(self, name) for name in OPTION_COLUMNS}
        return {**DEFAULTS, **columns, **self.more_options}

    @property
    def options(self) -> MatchOptions:
        return MatchOptions.of(self.chosen)

    @options.setter
    def options(self, options: MatchOptions) -> None:
        self.more_options = {}
        for name, value in options.by_name().items():
            if name in OPTION_COLUMNS:
                setattr(self, name, value)
            elif value != DEFAULTS[name]:
                self.more_options[name] = value


def having_options(wanted: Mapping[str, Any], path: str = "") -> Q:
    """For a query. `path` leads from its model to the match, as `match__` does."""
    condition = Q()
    for name, value in wanted.items():
        if name in OPTION_COLUMNS:
            condition &= Q((f"{path}{name}", value))
        elif value == DEFAULTS[name]:
            condition &= ~Q((f"{path}more_options__has_key", name))
        else:
            condition &= Q((f"{path}more_options__{name}", value))
    return condition


class Participant(models.Model):
    """A person who holds or held a seat in a match, and what came of it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="participations"
    )
    seat = models.PositiveSmallIntegerField()
    left = models.BooleanField(default=False)
    # False if quick play or code seated them, and in matches of releases that did not note it.
    chose_table = models.BooleanField(default=False, db_default=False, editable=False)
    # The result, for those who played to the end. `change` is to the rating, also for a flight.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    total = models.IntegerField(null=True, blank=True)
    change = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_match")]

    def __str__(self) -> str:
        return f"{self.player} ({self.seat})"


class LogEntry(models.Model):
    """One thing that happened in a match. Rows are only ever appended, and at last packed."""

    pk = models.CompositePrimaryKey("match_id", "seq")
    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=12)
    data: "models.JSONField[dict[str, Any]]" = models.JSONField()

    stored = StoredRows()
    objects = WholeLog()

    def __str__(self) -> str:
        return f"{self.seq} {self.kind}"


class PackedLog(models.Model):
    """An ended match's entries, from the first. It never changes: later ones are rows again.

    A trigger refuses a row with one of its numbers, as the log's key did while they were rows.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="packed")
    last_seq = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"packed log {self.match_id}"
