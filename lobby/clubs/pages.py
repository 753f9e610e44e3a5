"""The clubs' pages. Their forms post to the API, but for the one that a link leads to."""

import datetime
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from config.lib.plain_text import plain
from config.lib.refusal import Refusal
from game.study.links import explains_itself
from lobby.clubs import evenings, joining, limits, standings
from lobby.clubs.access import check_helper, club_by_code, club_of_link, find_club, is_member
from lobby.clubs.calendar import evening_named, season_named
from lobby.clubs.models import Club
from lobby.clubs.reading import clubs_for, state_of
from lobby.clubs.signals import sections_sought
from lobby.clubs.tables import live_tables, offer_to
from lobby.links.sharing import absolute, terms_in_words
from lobby.tables import wishes
from lobby.tables.changes import table_of
from lobby.tables.welcome import doors_of
from ratings.accounts.models import Player
from ratings.admission import door

_JOINING = "wish_to_join"

Page = Callable[..., HttpResponse]


def _was_refused(request: HttpRequest, code: str) -> bool:
    club = club_by_code(code)
    return club is not None and joining.was_refused(club, request.user.pk)


def _page(view: Page) -> Page:
    @wraps(view)
    def finding(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except Refusal as refusal:
            if refusal.code != "no_such_club":
                raise
        # Only a member can have come from its table, so this one was not merely turned down.
        is_removed = request.GET.get("from") == "table" and _was_refused(request, route["code"])
        context = {"is_removed": is_removed}
        return render(request, "lobby/clubs/no_club.html", context, status=404)

    return never_cache(ensure_csrf_cookie(explains_itself(finding)))


@require_safe
@_page
def clubs_page(request: HttpRequest) -> HttpResponse:
    search = plain(request.GET.get("q", ""))[: limits.NAME_LENGTH]
    context = clubs_for(request.user.pk, search) | {"search": search, "limits": limits}
    return render(request, "lobby/clubs/list.html", context)


def _now(request: HttpRequest, club: Club) -> dict[str, Any]:
    """Who is in, and the tables, each with whether `sit` would give this visitor a seat there."""
    state, player = state_of(club, request.user.pk), request.user
    own = table_of(player.pk) if player.is_authenticated else None
    doors = doors_of(live_tables(club))
    for card in state["tables"]:
        gate = doors.get(card["id"])
        has_room = card["free"] or any(seat["name"] == player.username for seat in card["seats"])
        is_welcome = player.is_authenticated and gate and not gate.refusal(player)
        card["is_own"] = own is not None and own.match.code == card["id"]
        card["may_sit"] = bool(has_room and is_welcome and not own)
        card["terms"] = terms_in_words(card, says_rated=True)
        card["held"] = sum(seat["state"] == "held" for seat in card["seats"])
    is_inside = state["key"] is not None
    return {
        "club": club,
        "state": state,
        "is_member": is_inside,
        "is_seated_here": own is not None and own.club_id == club.pk,
        "present": [one for one in state["members"] if one["status"] != "away"],
        **(_button(club, player) if is_inside and player.is_authenticated else {}),
    }


def _button(club: Club, player: Player) -> dict[str, Any]:
    offer = offer_to(club, player)
    return {"offer": offer, "terms": terms_in_words(offer.options.by_name(), says_rated=True)}


def _ranked(club: Club, season: datetime.date) -> dict[str, Any]:
    rows = standings.standings_of(club, season)
    return {"season": season, "standings": list(zip(standings.places_of(rows), rows, strict=True))}


@require_safe
@_page
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club = find_club(code, request.user.pk)
    evening = evenings.latest_evening(club)
    answers = sections_sought.send(Club, request=request, club=club)
    context = _now(request, club) | _ranked(club, standings.this_season())
    context |= {
        "link": absolute(request, club.link),
        "sheet": evening and evenings.sheet_of(club, evening),
        "past_seasons": standings.past_seasons(club),
        "sections": [section for _receiver, section in answers if section],
    }
    return render(request, "lobby/clubs/club.html", context)


@require_safe
@_page
def now_fragment(request: HttpRequest, code: str) -> HttpResponse:
    context = _now(request, find_club(code, request.user.pk))
    response = render(request, "lobby/clubs/now.html", context)
    response["Club-Role"] = context["state"]["role"]  # With another, the whole page is stale.
    return response


@require_safe
@_page
def manage_page(request: HttpRequest, code: str) -> HttpResponse:
    club = find_club(code, request.user.pk)
    check_helper(club, request.user.pk)
    context = {"club": club, "state": state_of(club, request.user.pk), "limits": limits}
    return render(request, "lobby/clubs/manage.html", context)


@require_safe
@_page
def season_page(request: HttpRequest, code: str, month: str) -> HttpResponse:
    club = find_club(code, request.user.pk)
    context = {"club": club, **_ranked(club, season_named(month))}
    return render(request, "lobby/clubs/season.html", context)


@require_safe
@_page
def evening_page(request: HttpRequest, code: str, date: str) -> HttpResponse:
    club = find_club(code, request.user.pk)
    context = {"club": club, "sheet": evenings.sheet_of(club, evening_named(date))}
    return render(request, "lobby/clubs/evening.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@_page
def link_page(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """It joins on a POST, or on the way back from the name or log-in to which a POST led."""
    player = request.user
    try:
        club = club_of_link(code, key)
    except Refusal:
        own = club_by_code(code)  # The group's chat still has the link that was replaced.
        if own and is_member(own.pk, player.pk):
            return redirect(own)
        raise
    if not player.is_authenticated:
        if request.method == "POST":
            wishes.grant(request, _JOINING, club.link)
            entrance = "account_guest" if door.takes_guests() else door.way_in()
            return redirect_to_login(club.link, entrance)
    elif wishes.use(request, _JOINING) or request.method == "POST":
        try:
            joining.join(code, player, key)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(club if is_member(club.pk, player.pk) else club.link)
    if is_member(club.pk, player.pk):
        return redirect(club)
    context = {
        "club": club,
        "size": club.memberships.count(),
        "is_asking": joining.is_asking(club, player.pk),
        "lets_in": joining.lets_in(club, player.pk),
        "title": club.name,
        "description": gettext("Join our club, and play 101 Okey with us."),
        "link": absolute(request, club.link),
        "image": absolute(request, static("lobby/images/preview.jpg")),
    }
    return render(request, "lobby/clubs/link.html", context)
