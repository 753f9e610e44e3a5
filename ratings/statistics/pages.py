"""The profile and the Top10."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.accounts.models import Player
from ratings.ledger.standings import place_of, top_ten
from ratings.statistics.graph import rating_graph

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
    return render(request, "ratings/profile.html", context)


@require_safe
def top10(request: HttpRequest) -> HttpResponse:
    own_place = place_of(request.user) if request.user.is_authenticated else None
    return render(request, "ratings/top10.html", {"best": top_ten(), "own_place": own_place})
