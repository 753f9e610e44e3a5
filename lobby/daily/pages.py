"""A day's page, and the way from it or from the lobby to the table."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from config.lib.refusal import Refusal
from game.study.links import explains_itself
from lobby.daily import days, limits, tries
from lobby.daily.models import SEAT
from lobby.daily.results import Band, Results, band_of
from lobby.links.sharing import absolute
from lobby.tables import wishes
from ratings.admission import door


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    """Acts on a POST, or when a log-in has just led here. A mere link leads to the day's page."""
    if not request.user.is_authenticated:
        entrance = "account_guest" if door.takes_guests() else door.way_in()
        return redirect_to_login(request.path, entrance)
    if wishes.use(request, wishes.SEAT) or request.method == "POST":
        try:
            return redirect("table", tries.start(request.user).code)
        except Refusal as refusal:
            messages.info(request, refusal.message)
    return redirect("daily")


@require_safe
@never_cache
@explains_itself
def day_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    results = Results(days.deal_of(_date_named(day) if day else None), request.user.pk)
    best = results.standings.select_related("player")[: limits.STANDINGS_SHOWN]
    standings = [(results.place_of(one.penalty or 0), one) for one in best]
    context = {
        "results": results,
        "is_today": results.deal.date == days.today(),
        "is_late": days.is_late(results.deal.date),
        "seat": SEAT,
        "standings": standings,
        "is_listed": any(one == results.own for _place, one in standings),
        "bars": _bars(results),
        "earlier_days": results.earlier_days(limits.PAST_DAYS_SHOWN),
        "link": absolute(request, reverse("daily")),
        "title": gettext("Daily deal"),
        "description": gettext(
            "The same tiles for everyone, and one try. The lowest penalty leads."
        ),
        "image": absolute(request, static("lobby/images/preview.jpg")),
    }
    if results.penalty is not None:
        context["place_as_member"] = results.place_of(results.penalty)
    return render(request, "lobby/daily/page.html", context)


def _date_named(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("no_such_day") from None


def _bars(results: Results) -> list[dict[str, Any]]:
    bands = results.spread
    fullest = max(band.players for band in bands)
    own, expert = (
        None if penalty is None else band_of(penalty)
        for penalty in (results.penalty, results.expert_penalty)
    )
    return [
        {
            "label": _label(band),
            "players": band.players,
            "percent": -(-100 * band.players // fullest),  # Rounded up, so that one player shows.
            "is_own": number == own,
            "is_experts": number == expert,
        }
        for number, band in enumerate(bands if fullest else ())
    ]


def _label(band: Band) -> str:
    if band.least is None:
        return "< 0"
    if band.most is None:
        return f"{band.least}+"
    return str(band.least) if band.least == band.most else f"{band.least}\N{EN DASH}{band.most}"
