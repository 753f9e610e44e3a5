"""The form for reporting a player. It is a page of its own, so the table carries only a link."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from config.lib.refusal import Refusal
from config.lib.times import labelled
from game.storage.models import Match
from game.study.links import explains_itself
from lobby.chat.limits import NOTE_LENGTH
from lobby.reports.reporting import KINDS, find_accused, matches_to_offer, report_player
from ratings.accounts.models import Player


class ReportForm(forms.Form):
    kind = forms.ChoiceField(choices=KINDS, error_messages={"required": _("Choose one.")})
    # Any of their matches will do, since the list may have moved on while the form was open.
    match = forms.CharField(label=_("In which match?"), required=False, widget=forms.Select)
    note = forms.CharField(
        label=_("What happened? (optional)"),
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def offer(self, matches: list[Match]) -> None:
        running = [match.code for match in matches if match.status == Match.Status.RUNNING]
        self.initial["match"] = running[0] if running else ""
        self.fields["match"].widget.choices = [
            ("", _("None in particular")),
            *((match.code, _label(match)) for match in matches),
        ]


def _label(match: Match) -> str:
    if match.status == Match.Status.RUNNING or match.started_at is None:
        return str(_("The match now in play"))
    return labelled(match.started_at)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@explains_itself
def report_page(request: HttpRequest, username: str) -> HttpResponse:
    reporter = cast(Player, request.user)
    accused = find_accused(reporter, username)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            report_player(reporter, accused, **form.cleaned_data)
        except Refusal as refusal:
            if refusal.code == "already_reported":  # as after a double tap
                messages.info(request, refusal.message)
                return redirect(accused)
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("Thank you. Staff will look at your report."))
            return redirect(accused)
    form.offer(matches_to_offer(reporter, accused))
    return render(request, "lobby/report.html", {"accused": accused, "form": form})
