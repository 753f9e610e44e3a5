"""Chat lines, mutes, reports and silences."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from lobby.chat import limits
from lobby.chat.phrases import stored_words
from lobby.tables.models import Table
from ratings.accounts.models import Player


class ChatLine(models.Model):
    """Either `text`, or the key of a set `phrase`. An onlooker's line has no seat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField(null=True)
    # An onlooker's line that the seated hear too, since it was said before the start.
    to_table = models.BooleanField(default=False, db_default=False)
    text = models.CharField(max_length=limits.CHAT_LENGTH, blank=True)
    phrase = models.CharField(max_length=16, blank=True)
    said_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["author", "said_at"])]

    def __str__(self) -> str:
        return self.text or stored_words(self.phrase)


class Mute(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "muted"], name="muted_once")]

    def __str__(self) -> str:
        return f"{self.player} mutes {self.muted}"


class Report(models.Model):
    """A complaint about a player. Of a line it keeps its own copy, since chat is soon pruned."""

    class Kind(models.TextChoices):
        CHAT = "chat", _("a chat message")
        NAME = "name", _("an offensive or misleading name")
        CHEATING = "cheating", _("cheating")
        STALLING = "stalling", _("stalling the game")

    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("reported by")
    )
    accused = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    kind = models.CharField(
        _("about"), max_length=10, choices=Kind, default=Kind.CHAT, db_default=Kind.CHAT
    )
    # The reporter's own words, and a match's code.
    note = models.TextField(blank=True, default="", db_default="")
    match = models.CharField(max_length=32, blank=True, default="", db_default="")
    line = models.BigIntegerField(null=True, editable=False)
    text = models.CharField(_("message"), max_length=limits.CHAT_LENGTH)
    earlier = models.TextField(_("their earlier messages at that table"), blank=True)
    made_at = models.DateTimeField(_("date"), auto_now_add=True)
    handled = models.BooleanField(_("handled"), default=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [models.UniqueConstraint(fields=["reporter", "line"], name="reported_once")]

    def __str__(self) -> str:
        return self.text or f"#{self.pk}"


class Silence(models.Model):
    """A player whom staff have barred from the chat for a time."""

    player = models.OneToOneField(
        Player, models.CASCADE, related_name="+", verbose_name=_("player")
    )
    until = models.DateTimeField(_("until"))

    class Meta:
        verbose_name = _("silenced player")
        verbose_name_plural = _("silenced players")

    def __str__(self) -> str:
        return str(self.player)
