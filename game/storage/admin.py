"""Matches in the admin. The log is left out: it holds the hidden tiles and the next secret."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.storage.models import OPTION_COLUMNS, Match, Participant


class ParticipantInline(admin.TabularInline[Participant, Match]):
    model = Participant


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    list_display = ("code", "id", "status", "parked_at", *OPTION_COLUMNS, "rated", "started_at")
    list_filter = ("status", "rated", "private", ("parked_at", admin.EmptyFieldListFilter))
    search_fields = ("code", "participants__player__username")
    inlines = (ParticipantInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).filter(warm_up_of=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
