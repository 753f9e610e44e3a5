"""What staff see of tables and chat, and what they can do about them."""

from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lobby import moderation, seating
from lobby.models import Report, Seat, Silence, Table
from lobby.refusals import LobbyRefusal
from ratings.models import Player


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = ("number", "player", "bot", "held_for")
    ordering = ("number",)
    can_delete = False
    max_num = 0


class NoNewRows:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Table)
class TableAdmin(NoNewRows, admin.ModelAdmin[Table]):
    """Read-only, since a change made here would bypass the match and its sockets."""

    list_display = ("match", "match__status", "owner", "match__hands", "match__private")
    list_filter = ("match__status", "match__private")
    list_select_related = ("match", "owner")
    search_fields = ("=match__code", "seats__player__username")
    ordering = ("-pk",)
    fields = readonly_fields = ("match", "owner", "min_rating")
    inlines = (SeatInline,)
    actions = ("close",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(
        description=_("Close these tables, if they have not started"), permissions=["change"]
    )
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            with suppress(LobbyRefusal):
                seating.close(table)


@admin.register(Report)
class ReportAdmin(NoNewRows, admin.ModelAdmin[Report]):
    list_display = ("text", "accused", "reporter", "made_at", "handled")
    list_filter = ("handled",)
    list_select_related = ("accused", "reporter")
    search_fields = ("accused__username", "reporter__username")
    ordering = ("handled", "-pk")
    readonly_fields = ("text", "earlier", "accused", "reporter", "made_at")
    actions = ("dismiss", "silence_for_a_day", "silence_for_a_month", "suspend")

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm(
            "ratings.change_player"
        )

    @admin.action(description=_("Dismiss these reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports)

    @admin.action(description=_("Silence these players for a day"), permissions=["change"])
    def silence_for_a_day(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for player in self._settle(request, reports):
            moderation.silence(player.pk, days=1)

    @admin.action(description=_("Silence these players for 30 days"), permissions=["change"])
    def silence_for_a_month(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for player in self._settle(request, reports):
            moderation.silence(player.pk, days=30)

    @admin.action(description=_("Suspend these players"), permissions=["suspend"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for player in self._settle(request, reports):
            if player.is_staff:
                self.message_user(request, _("Staff cannot be suspended here."), messages.WARNING)
                continue
            player.is_active = False
            player.save(update_fields=["is_active"])

    def _settle(self, request: HttpRequest, reports: QuerySet[Report]) -> set[Player]:
        """Marks the reports as handled, on the record of who did it. Returns the accused."""
        accused = {report.accused for report in reports}
        for report in reports:
            self.log_change(request, report, request.POST["action"])
        reports.update(handled=True)
        self.message_user(request, _("The reports are marked as handled."))
        return accused


@admin.register(Silence)
class SilenceAdmin(admin.ModelAdmin[Silence]):
    list_display = ("player", "until")
    list_select_related = ("player",)
    raw_id_fields = ("player",)
