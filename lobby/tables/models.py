"""Tables and their seats."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from config.lib import site_time
from game.storage.models import Match
from lobby.tables.limits import SOURCE_LENGTH
from ratings.accounts.models import Player


class Table(models.Model):
    """Where people meet for one match. Its options, its stage and its id are that match's."""

    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="table", verbose_name=_("match")
    )
    owner = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("owner")
    )
    # Who opened a private table. It is theirs again whenever they sit down at it.
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", editable=False)
    # Until when a private table waits although nobody is there.
    lasts_until = models.FloatField(null=True, editable=False)
    min_rating = models.PositiveSmallIntegerField(_("minimum rating"), null=True, blank=True)
    removed = models.ManyToManyField(Player, related_name="+", editable=False)
    # What arranged it, such as one table of a tournament's round. Empty if a player opened it.
    source = models.CharField(_("source"), max_length=SOURCE_LENGTH, blank=True, editable=False)
    # Only its members sit here. A table whose club has closed keeps its occasion, and seats nobody.
    club = models.ForeignKey(
        "lobby.Club", models.SET_NULL, null=True, related_name="tables", editable=False
    )
    # Counts the changes, so that news which arrives out of order can be dropped.
    version = models.PositiveIntegerField(default=0, editable=False)
    # When it last changed, or its owner was last at it.
    attended_at = models.FloatField(default=site_time.now, db_default=0, editable=False)
    # The seats as the match ended, for a rematch: four of a player's id, a bot's level or null.
    lineup: "models.JSONField[list[int | str | None]]" = models.JSONField(
        default=list, editable=False
    )
    rematch = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", editable=False
    )

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        constraints = [
            models.UniqueConstraint(fields=["source"], condition=~Q(source=""), name="one_a_source")
        ]

    def __str__(self) -> str:
        return self.match.code

    def get_absolute_url(self) -> str:
        return f"/tables/{self.match.code}/"

    @property
    def is_waiting(self) -> bool:
        return self.match.status == Match.Status.WAITING

    @property
    def is_running(self) -> bool:
        return self.match.status == Match.Status.RUNNING


class BotLevel(models.TextChoices):
    BEGINNER = "beginner", _("Beginner")
    REGULAR = "regular", _("Regular")
    EXPERT = "expert", _("Expert")
    MASTER = "master", _("Master")


class Seat(models.Model):
    """A place that is not free: a person's, a bot's, or held for someone who was asked to come."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.OneToOneField(
        Player, models.CASCADE, null=True, related_name="+", verbose_name=_("player")
    )
    bot = models.CharField(_("bot"), max_length=8, choices=BotLevel, blank=True)
    held_for = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", verbose_name=_("held for")
    )
    # Who invited them. A hold without one is a rematch's.
    held_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", editable=False)
    # Quick play chose it, and so may give its person another before the start.
    is_placed = models.BooleanField(db_default=False, default=False, editable=False)
    # Quick play chose the table, and it was someone else's. Fair play asks that of a winner.
    was_sent = models.BooleanField(db_default=False, default=False, editable=False)
    # Who sat across when its person took it by their own choice. Quick play does not part the two.
    sat_facing = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", editable=False, db_constraint=False
    )
    # When its person last showed a sign of life, or when the hold began.
    seen_at = models.FloatField(default=site_time.now, editable=False)
    # Since when it has had this occupant. The latest of a full table's begins its countdown.
    taken_at = models.FloatField(default=site_time.now, db_default=0, editable=False)
    # When its person sat down at the table from which they moved here, if they did.
    waiting_since = models.FloatField(null=True, editable=False)
    # Once the countdown is over: when a server last had its person's socket, and whether none has.
    answered_at = models.FloatField(null=True, editable=False)
    is_awaited = models.BooleanField(db_default=False, default=False, editable=False)
    awaited_since = models.FloatField(null=True, editable=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_to_a_seat"),
            models.CheckConstraint(condition=Q(number__lt=4), name="four_seats"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, bot="", held_for=None)
                | Q(player=None, bot="", held_for__isnull=False)
                | (Q(player=None, held_for=None) & ~Q(bot="")),
                name="person_bot_or_hold",
            ),
        ]

    def __str__(self) -> str:
        return str(self.number)
