"""One tournament's page, its screen for a television, and what its links lead to."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.lib.refusal import Refusal
from game.study.links import explains_itself
from lobby.links import sharing
from lobby.tables import wishes
from lobby.tournaments import changes, reading
from lobby.tournaments.access import find_tournament
from lobby.tournaments.models import Tournament
from lobby.tournaments.pages import live
from lobby.tournaments.pages.calendar_file import calendar_of
from lobby.tournaments.pages.snapshots import snapshot_of
from lobby.tournaments.pages.words import terms_of
from ratings.accounts.models import Player
from ratings.admission import door

_View = Callable[..., HttpResponse]


def of_a_tournament(view: _View) -> _View:
    """Gives the view the tournament of its `id`, if the reader may see that."""

    @wraps(view)
    def finding(request: HttpRequest, id: str, **route: Any) -> HttpResponse:
        try:
            tournament = find_tournament(id, request.user.pk)
        except Refusal:
            if request.user.is_authenticated:
                raise
            return _offer_log_in(request)
        return view(request, tournament, **route)

    return require_safe(never_cache(explains_itself(finding)))


def _offer_log_in(request: HttpRequest) -> HttpResponse:
    """The same for a hidden tournament as for none."""
    url = redirect_to_login(request.get_full_path()).url
    context = {
        "status": "404",
        "title": gettext("That cannot be shown"),
        "message": gettext("No such tournament was found. If it is a club's, log in to see it."),
        "way_out": {"url": url, "label": gettext("Log in")},
    }
    return render(request, "error.html", context, status=404)


def _link(request: HttpRequest, tournament: Tournament) -> str:
    return sharing.absolute(request, tournament.get_absolute_url())


def _live_page(request: HttpRequest, tournament: Tournament, is_screen: bool) -> HttpResponse:
    snapshot = snapshot_of(tournament)
    parts = live.shared_parts(snapshot, is_screen)
    if not is_screen:
        viewer = request.user if isinstance(request.user, Player) else None
        parts |= live.own_parts(tournament, snapshot, viewer)
    context = {
        "t": snapshot.state,
        "parts": parts,
        "pace": live.pace_of(snapshot),
        "club": tournament.club,
        "link": _link(request, tournament),
        "image": sharing.absolute(request, static("lobby/images/preview.jpg")),
    }
    return render(request, f"lobby/tournaments/{'screen' if is_screen else 'page'}.html", context)


@of_a_tournament
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _live_page(request, tournament, is_screen=False)


def screen(request: HttpRequest, id: str) -> HttpResponse:
    """Neither it nor its 404 has the reader's own notices, which would lead to their rack."""
    request.__dict__["is_for_a_room"] = True
    return of_a_tournament(_live_page)(request, id=id, is_screen=True)


@of_a_tournament
def enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A visitor's way in. It enters them only if a log-in or the name form has just led here."""
    if not isinstance(request.user, Player):
        is_for_guests = door.takes_guests() and not tournament.is_for_club
        return redirect_to_login(request.path, "account_guest" if is_for_guests else door.way_in())
    if wishes.use(request, wishes.SEAT):
        try:
            changes.join(tournament, request.user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    return redirect(tournament)


@of_a_tournament
def qr_code(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return sharing.qr_picture(_link(request, tournament))


def _series(tournament: Tournament) -> list[str]:
    """The ids of its weekly series, the oldest first."""
    alike = Tournament.objects.filter(maker=tournament.maker_id, weekly_from__isnull=False)
    rows = alike.filter(weekly_from=tournament.weekly_from).order_by("pk")
    series: dict[int, list[str]] = {}
    for pk, previous, code in rows.values_list("pk", "previous", "code"):
        series[pk] = series.get(previous or 0, [])
        series[pk].append(code)
    return series.get(tournament.pk, [tournament.code])


@of_a_tournament
def latest(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return redirect("tournament", _series(tournament)[-1])


@of_a_tournament
def calendar_file(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Every week's file is the same event, and leads to the newest of the series."""
    if tournament.starts_at is None:
        raise Http404
    name = "latest_tournament" if tournament.weekly_from else "tournament"
    link = sharing.absolute(request, reverse(name, args=[tournament.code]))
    (card,) = reading.cards_of(Tournament.objects.filter(pk=tournament.pk))
    body = calendar_of(tournament, f"{_series(tournament)[0]}@mini101", link, terms_of(card))
    headers = {"Content-Disposition": f'attachment; filename="okey-{tournament.code}.ics"'}
    return HttpResponse(body, content_type="text/calendar; charset=utf-8", headers=headers)
