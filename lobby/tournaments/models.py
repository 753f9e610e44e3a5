"""A tournament, its entrants, its rounds, and who sat where in them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.match.options import MatchOptions
from game.storage.models import Match, SharedDeals, new_code
from lobby.clubs.models import Club
from lobby.tournaments.limits import NAME_LENGTH, USUAL_BREAK
from ratings.accounts.models import Player


class Tournament(models.Model):
    """Its row is the lock for all that belongs to it."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("waiting")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")

    class Ending(models.TextChoices):
        PLAYED = "played"  # all its rounds
        ENDED = "ended"  # early, by its maker or by staff
        CALLED_OFF = "called_off"  # It never started.
        DESERTED = "deserted"  # Nobody was left for the next round.

    code = models.CharField(_("id"), max_length=14, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    maker = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("made by"))
    club = models.ForeignKey(
        Club, models.SET_NULL, null=True, related_name="tournaments", verbose_name=_("club")
    )
    is_for_club = models.BooleanField(default=False)  # It stays hidden if that club closes.
    is_public = models.BooleanField(_("public"), default=False)
    is_duplicate = models.BooleanField(_("duplicate"), default=False)
    round_count = models.PositiveSmallIntegerField(_("rounds"))
    # Its matches' options, by name.
    chosen: "models.JSONField[dict[str, bool | int]]" = models.JSONField()
    break_seconds = models.PositiveSmallIntegerField(default=USUAL_BREAK)
    created_at = models.DateTimeField(_("made at"), default=timezone.now)
    # Without one, its maker starts it.
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    is_called = models.BooleanField(default=False)  # Its entrants were told that the time is near.
    # The first time of a weekly series. Each later one has its weekday and local time.
    weekly_from = models.DateTimeField(null=True, blank=True)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next")
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["status", "starts_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.code}/"

    @property
    def options(self) -> MatchOptions:
        return MatchOptions.of(self.chosen)

    @property
    def has_partners(self) -> bool:
        return bool(self.chosen["partners"])


class Entrant(models.Model):
    class State(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"
        ABSENT = "absent"  # for a whole round, and so left out until they join again
        REMOVED = "removed"

    tournament = models.ForeignKey(Tournament, models.CASCADE, "entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    state = models.CharField(max_length=9, choices=State, default=State.ENTERED)
    joined_at = models.DateTimeField(default=timezone.now)  # the last time
    # Whom they named as their partner. Two who name each other are a pair.
    wish = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # What is ranked: their own id, or the lower of a pair's. It is fixed by their first round.
    side = models.BigIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enters_once")]

    def __str__(self) -> str:
        return f"entrant {self.pk}"


class Round(models.Model):
    """Made before its time, so that its deals' commitments can be shown."""

    class Status(models.TextChoices):
        COMING = "coming"
        RUNNING = "running"
        SCORED = "scored"
        DROPPED = "dropped"  # The tournament was over first.

    tournament = models.ForeignKey(Tournament, models.CASCADE, "rounds", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    status = models.CharField(max_length=7, choices=Status, default=Status.COMING)
    deals = models.OneToOneField(SharedDeals, models.PROTECT, null=True, related_name="+")
    # When the break before it ends, in `site_time`. The first round has none.
    due_at = models.FloatField(null=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="round_once")]
        indexes = [
            models.Index(fields=["status"], condition=Q(ended_at=None), name="unfinished_rounds")
        ]

    def __str__(self) -> str:
        return f"round {self.number}"


class Board(models.Model):
    """One table of a round. The draw makes them all at once, and then each gets its match."""

    round = models.ForeignKey(Round, models.CASCADE, "boards", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="board")
    # Four scores for each finished hand. Empty until the round is scored.
    sheet: "models.JSONField[list[list[int]]]" = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="board_once")]

    def __str__(self) -> str:
        return f"table {self.number}"


class Chair(models.Model):
    """An entrant's seat in a round, and what came of it. A bot's seat has no row."""

    board = models.ForeignKey(Board, models.CASCADE, "chairs", db_index=False)
    seat = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, "chairs")
    # They were in another match with people, and are taken to this one when they are free.
    is_kept = models.BooleanField(default=False)
    # Once the round is scored. A pair's two rows say the same.
    points = models.CharField(max_length=40, blank=True)  # a fraction, such as "-7/3"
    penalty = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["board", "seat"], name="chair_once")]
        indexes = [models.Index(fields=["board"], condition=Q(is_kept=True), name="kept_chairs")]

    def __str__(self) -> str:
        return f"seat {self.seat}"
