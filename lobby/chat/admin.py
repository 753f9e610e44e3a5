"""What staff see of reports and silences, and what they can do about them."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.lib.admin import NoNewRows, WordedHistory
from lobby.chat import moderation
from lobby.chat.models import Report, Silence
from lobby.chat.phrases import in_readers_language
from ratings.accounts.admin import suspend_as_staff
from ratings.accounts.models import Player


@admin.register(Report)
class ReportAdmin(NoNewRows, WordedHistory):
    list_display = ("message", "accused", "reporter", "made_at", "handled")
    list_filter = ("handled",)
    list_select_related = ("accused", "reporter")
    search_fields = ("accused__username", "reporter__username")
    ordering = ("handled", "-pk")
    readonly_fields = ("message", "earlier_messages", "accused", "reporter", "made_at")
    fields = (*readonly_fields, "handled")
    actions = ("dismiss", "silence_for_a_day", "silence_for_a_month", "suspend")

    @admin.display(description=_("message"), ordering="text")
    def message(self, report: Report) -> str:
        return in_readers_language(report.text)

    @admin.display(description=_("their earlier messages at that table"))
    def earlier_messages(self, report: Report) -> str:
        return in_readers_language(report.earlier)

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
        suspend_as_staff(request, self._settle(request, reports))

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
