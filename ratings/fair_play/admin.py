"""The queue of cases, and a case's page, where staff rule on its matches."""

from collections.abc import Iterable
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin
from config.lib.refusal import Refusal
from ratings.accounts.models import Player
from ratings.fair_play import cases
from ratings.fair_play.evidence import accounts_in, matches_of, sign_in_words
from ratings.fair_play.models import Case
from ratings.ledger.models import Ruling
from ratings.ledger.rulings import rule
from ratings.staff.reasons import AsksReason, ReasonActionForm, reason_of

MAY_RULE = "ratings.add_ruling"


def rule_as_staff(request: HttpRequest, matches: Iterable[str], kind: Ruling.Kind) -> None:
    """For an admin page, which shows each refusal and goes on with the other matches."""
    reason, done = reason_of(request), 0
    for match in matches:
        try:
            rule(match, kind, reason, by=cast(Player, request.user))
            done += 1
        except Refusal as refusal:
            messages.warning(request, f"“{match}”: {refusal.message}")
    if done:
        text = ngettext("Done for %(count)d match.", "Done for %(count)d matches.", done)
        messages.success(request, text % {"count": done})


@admin.register(Case)
class CaseAdmin(AsksReason, KeptAdmin):
    list_display = ("name", "ground", "matches", "status", "changed_at")
    fields = ("player", "ground")
    list_filter = ("status", "ground")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    ordering = ("-status", "-changed_at")
    actions = None

    @admin.display(description=_("player"), ordering="player__name_key")
    def name(self, case: Case) -> str:
        return str(case.player.display_name)

    @admin.display(description=_("matches"))
    def matches(self, case: Any) -> int:
        return int(case.match_count)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return Case.objects.annotate(match_count=Count("evidence"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Case], search_term: str
    ) -> tuple[QuerySet[Case], bool]:
        term = search_term.strip()
        return queryset.filter(player__in=Player.objects.named(term)) if term else queryset, False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        case = self.get_object(request, object_id)
        if case is None:
            raise Http404
        if request.method == "POST":
            try:
                self._act(request, case)
                return redirect(request.path)
            except Refusal as refusal:
                messages.error(request, refusal.message)
            except ValidationError as error:
                messages.error(request, error.messages[0])
        matches = matches_of(case)
        context = {
            **self.admin_site.each_context(request),
            "title": f"{case.player.display_name}: {case.get_ground_display()}",
            "opts": self.opts,
            "case": case,
            "matches": matches,
            "accounts": self._open_to(request, accounts_in(case, matches)),
            "signs": [sign_in_words(sign) for sign in case.signs],
            "ticked": request.POST.getlist("match"),
            "reason": ReasonActionForm(initial={"reason": request.POST.get("reason")})["reason"],
            "may_rule": request.user.has_perm(MAY_RULE),
            "may_close": self.has_change_permission(request) and case.status == Case.Status.OPEN,
        }
        return TemplateResponse(request, "ratings/case.html", context)

    def _open_to(self, request: HttpRequest, accounts: set[int]) -> list[Player]:
        """Those whose admin pages this member of staff may open."""
        pages = self.admin_site.get_model_admin(Player)
        if not pages.has_view_permission(request):
            return []
        return list(pages.get_queryset(request).filter(pk__in=accounts).order_by("name_key"))

    def _act(self, request: HttpRequest, case: Case) -> None:
        do, by = request.POST.get("do", ""), cast(Player, request.user)
        if not (self.has_change_permission(request) if do == "close" else by.has_perm(MAY_RULE)):
            raise PermissionDenied
        if do == "close":
            cases.close(case, by, reason_of(request), len(request.POST.getlist("shown")))
            messages.success(request, gettext("The case is closed."))
            return
        ticked = set(request.POST.getlist("match"))
        matches = sorted(ticked.intersection(case.evidence.values_list("match", flat=True)))
        if do not in Ruling.Kind.values or not matches:
            raise ValidationError(gettext("Tick at least one match. Nothing was changed."))
        rule_as_staff(request, matches, Ruling.Kind(do))
