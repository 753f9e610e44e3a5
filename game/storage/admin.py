"""Matches in the admin. The log is left out: it holds the hidden tiles and the next secret."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.admin import name_fields
from game.match.options import OPTIONS
from game.storage.models import OPTION_COLUMNS, Match, Participant

name_fields(
    Match,
    id=_("number"),
    code=_("code"),
    hands=_("Hands in the match"),
    partners=_("Partners"),
    raising=_("Raising"),
    turn_seconds=_("Seconds a turn"),
    private=_("private table"),
    rated=_("rated"),
    status=_("status"),
    started_at=_("started at"),
    ended_at=_("ended at"),
)
Participant._meta.verbose_name = _("participant")
Participant._meta.verbose_name_plural = _("participants")
name_fields(
    Participant,
    player=_("player"),
    seat=_("seat"),
    left=_("Left the match"),
    place=_("place"),
    total=_("Total"),
    change=_("rating change"),
)


class ParticipantInline(admin.TabularInline[Participant, Match]):
    model = Participant


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    list_display = ("code", "id", "status", "parked_at", *OPTION_COLUMNS, "rated", "started_at")
    list_filter = ("status", "rated", "private", ("parked_at", admin.EmptyFieldListFilter))
    search_fields = ("code", "participants__player__username")
    inlines = (ParticipantInline,)
    fields = (*OPTION_COLUMNS, "other_options", "rated", "status", "started_at", "ended_at")

    @admin.display(description=_("other options"))
    def other_options(self, match: Match) -> str:
        """One that only a newer release knows goes by its name in the code."""
        named = (
            (gettext(OPTIONS[name].label) if name in OPTIONS else name, value)
            for name, value in match.more_options.items()
        )
        return ", ".join(name if value is True else f"{name}: {value}" for name, value in named)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).filter(warm_up_of=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
