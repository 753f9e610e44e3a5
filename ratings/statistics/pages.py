"""The profile and the Top10."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ratings.accounts.models import Player
from ratings.ledger.standings import place_of, top_ten
from ratings.statistics.charts import charts_of
from ratings.statistics.figures import figures_of
from ratings.statistics.gains import Ranking
from ratings.statistics.graph import rating_graph
from ratings.statistics.periods import PERIODS

CHANGES_IN_GRAPH = 50
CHANGES_IN_LIST = 10


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(username))
    applied = player.changes.filter(rating_after__isnull=False).order_by("-id")
    changes = list(applied[:CHANGES_IN_GRAPH])
    ratings = [change.rating_after for change in changes if change.rating_after is not None][::-1]
    context = {
        "player": player,
        "is_own": player == request.user,
        "place": place_of(player),
        "changes": changes[:CHANGES_IN_LIST],
        "graph": changes and rating_graph([ratings[0] - changes[-1].points, *ratings]),
    }
    if not player.is_guest:
        figures = figures_of(player, request.user.pk)
        context |= {"figures": figures, "charts": charts_of(figures)}
    return render(request, "ratings/profile.html", context)


@require_safe
def top10(request: HttpRequest) -> HttpResponse:
    period, viewer = request.GET.get("period"), request.user
    if period is None:
        best = [(place, player, None) for place, player in top_ten()]
        own_place = place_of(viewer) if viewer.is_authenticated else None
        return render(request, "ratings/top10.html", {"best": best, "own_place": own_place})
    if period not in PERIODS:
        context = {
            "status": "400",
            "title": _("There is no such list"),
            "message": _("The Top10's period must be “week” or “month”."),
            "way_out": {"url": request.path, "label": "Top10"},
        }
        return render(request, "error.html", context, status=400)
    return render(request, "ratings/top10.html", _of_period(request, period))


def _of_period(request: HttpRequest, period: str) -> dict[str, Any]:
    ranking = Ranking(period)
    own = ranking.place_of(request.user) if request.user.is_authenticated else None
    return {
        "period": period,
        "ends_at": ranking.span.end,
        "best": ranking.top_ten(),
        "own_place": own and own.place,
        "own_gain": own and own.gained,
    }
