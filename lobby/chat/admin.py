"""What staff see of reports and silences, and what they can do about them."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from config.lib.admin import NoNewRows, WordedHistory
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.storage import outlines
from game.storage.models import Match
from lobby.chat import moderation
from lobby.chat.models import Report, Silence
from lobby.chat.phrases import in_readers_language
from ratings.accounts.admin import staff_of, suspend_as_staff
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.staff.reasons import AsksReason, reason_of
from ratings.staff.record import record


def _links(*links: tuple[str, object]) -> str:
    return format_html_join(" · ", '<a href="{}">{}</a>', links)


@admin.register(Report)
class ReportAdmin(AsksReason, NoNewRows, WordedHistory):
    list_display = ("kind", "accused", "message", "reporter", "made_at", "handled")
    list_filter = ("handled", "kind")
    list_select_related = ("accused", "reporter")
    search_fields = ("accused__username", "reporter__username")
    ordering = ("handled", "-pk")
    fields = readonly_fields = (
        *("kind", "player", "message", "earlier_messages", "match_pages"),
        *("reporter", "made_at", "handled"),
    )
    actions = (
        *("dismiss", "silence_for_a_day", "silence_for_a_month"),
        *("suspend_for_a_day", "suspend_for_a_week", "suspend"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """A moderator neither reads nor dismisses a report about themselves."""
        reports, staff = super().get_queryset(request), staff_of(request)
        return reports if staff.is_superuser else reports.exclude(accused=staff)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        hidden = () if obj is None or obj.kind == Report.Kind.CHAT else ("earlier_messages",)
        return [name for name in super().get_fields(request, obj) if name not in hidden]

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        """It is for the actions. A report's own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm(
            "ratings.change_player"
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if self.get_actions(request):
            context["verdict"] = verdict = self.action_form(auto_id=False)
            verdict.fields["action"].choices = self.get_action_choices(request)  # type: ignore[attr-defined]
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("message"), ordering="text")
    def message(self, report: Report) -> str:
        return report.note or in_readers_language(report.text)

    @admin.display(description=_("their earlier messages at that table"))
    def earlier_messages(self, report: Report) -> str:
        return in_readers_language(report.earlier)

    @admin.display(description=_("player"))
    def player(self, report: Report) -> str:
        accused = report.accused
        history = reverse("admin:ratings_staffaction_changelist", query={"q": accused.username})
        return _links(
            (accused.get_absolute_url(), accused),
            (reverse("admin:ratings_player_change", args=[accused.pk]), _("rename or suspend")),
            (history, _("staff actions")),
        )

    @admin.display(description=_("match"))
    def match_pages(self, report: Report) -> str:
        """The pages that players see, which have no hand in play."""
        match = Match.objects.filter(code=report.match, warm_up_of=None).exclude(started_at=None)
        if not match.exists():
            return "–"
        hands = range(1, outlines.hands_finished(match.get().pk) + 1)
        return _links(
            (reverse("match", args=[report.match]), report.match),
            *(
                (reverse("replay", args=[report.match, n]), _("hand %(number)d") % {"number": n})
                for n in hands
            ),
        )

    @admin.action(description=_("Dismiss these reports"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        def note(player: Player) -> bool:
            theirs = reports.filter(accused=player, handled=False)
            lock_players(player.pk)
            for report in theirs:
                self.put_on_record(request, "dismiss", report)
            return bool(theirs)

        self._settle(request, reports, note)

    @admin.action(description=_("Silence these players for a day"), permissions=["change"])
    def silence_for_a_day(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._silence(request, reports, days=1)

    @admin.action(description=_("Silence these players for 30 days"), permissions=["change"])
    def silence_for_a_month(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._silence(request, reports, days=30)

    @admin.action(description=_("Suspend these players for a day"), permissions=["suspend"])
    def suspend_for_a_day(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, lambda one: suspend_as_staff(request, [one], days=1))

    @admin.action(description=_("Suspend these players for a week"), permissions=["suspend"])
    def suspend_for_a_week(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, lambda one: suspend_as_staff(request, [one], days=7))

    @admin.action(description=_("Suspend these players for good"), permissions=["suspend"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle(request, reports, lambda one: suspend_as_staff(request, [one]))

    def put_on_record(self, request: HttpRequest, action: str, obj: Any) -> None:
        """Not as the accused's own row, which they could read, and so learn of the report."""
        by, detail = staff_of(request), f"#{obj.pk} {obj.accused}"
        record(by, f"{action}_report", reason_of(request), match=obj.match, detail=detail)

    def _silence(self, request: HttpRequest, reports: QuerySet[Report], days: int) -> None:
        def silence(player: Player) -> bool:
            moderation.silence(player.pk, days, staff_of(request), reason_of(request))
            return True

        self._settle(request, reports, silence)

    def _settle(
        self, request: HttpRequest, reports: QuerySet[Report], act: Callable[[Player], object]
    ) -> None:
        """Marks each accused's reports as handled, if `act` says that it has dealt with them."""

        @retry_deadlocks
        @transaction.atomic
        def settle(player: Player) -> int:
            theirs = reports.filter(accused=player)
            if not act(player):
                return 0
            for report in theirs:
                self.log_change(request, report, request.POST["action"])
            return theirs.update(handled=True)

        handled = 0
        for player in {report.accused for report in reports}:
            try:
                handled += settle(player)
            except Refusal as refusal:
                messages.warning(request, f"{player}: {refusal.message}")
        if handled:
            self.message_user(request, _("The reports are marked as handled."))


@admin.register(Silence)
class SilenceAdmin(AsksReason):
    list_display = ("player", "until")
    list_select_related = ("player",)
    raw_id_fields = ("player",)
    actions = ("lift",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Silence]:
        silences = super().get_queryset(request)
        is_host = staff_of(request).is_superuser
        return silences if is_host else silences.exclude(player__is_staff=True)

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> tuple[str, ...]:
        return ("player",) if obj else ()

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        players = Player.objects.filter(is_deleted=False)
        if not staff_of(request).is_superuser:
            players = players.exclude(is_staff=True)
        return super().formfield_for_foreignkey(db_field, request, queryset=players, **kwargs)

    def put_on_record(self, request: HttpRequest, action: str, obj: Any) -> None:
        code, until = ("lift_silence", None) if action == "delete" else ("silence", obj.until)
        record(staff_of(request), code, reason_of(request), player=obj.player, until=until)

    @admin.action(description=_("Lift these silences"), permissions=["delete"])
    def lift(self, request: HttpRequest, silences: QuerySet[Silence]) -> None:
        with transaction.atomic():
            for silence in silences.select_for_update(of=["self"]):
                self.delete_model(request, silence)
