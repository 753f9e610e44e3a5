"""The list of tournaments, and the form for a new one."""

from datetime import timedelta

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.study.links import explains_itself
from lobby.clubs.access import check_member, find_club
from lobby.clubs.models import Club
from lobby.tournaments import limits, reading
from lobby.tournaments.models import Entrant, Round, Tournament
from ratings.admission import door

LATELY = timedelta(days=30)
FINISHED_LISTED = 10
USUAL_ROUNDS = 3


def lately_finished(which: Q) -> list[reading.Facts]:
    """The newest first, and only those with a result."""
    scored = Round.objects.filter(status=Round.Status.SCORED, number=1).values("tournament")
    found = Tournament.objects.filter(which, ended_at__gt=timezone.now() - LATELY, pk__in=scored)
    newest = list(found.order_by("-ended_at").values_list("pk", flat=True)[:FINISHED_LISTED])
    return reading.cards_of(Tournament.objects.filter(pk__in=newest).order_by("-ended_at"))


def _clubs_of(player_id: int) -> QuerySet[Club]:
    return Club.objects.filter(memberships__player=player_id).order_by("name")


@require_safe
@never_cache
def list_page(request: HttpRequest) -> HttpResponse:
    viewer, own, of_clubs = request.user.pk, [], []
    if viewer:
        played = Entrant.objects.filter(player=viewer, side__isnull=False).values("tournament")
        is_seen = Q(is_for_club=False) | Q(club__in=_clubs_of(viewer))
        own = reading.cards_of(reading.own(viewer))
        own += lately_finished(is_seen & (Q(maker=viewer) | Q(pk__in=played)))
        of_clubs = reading.cards_of(reading.unfinished().filter(club__in=_clubs_of(viewer)))
    public = reading.cards_of(reading.public())
    public += lately_finished(Q(is_public=True, maker__is_active=True))
    listed = {card["id"] for card in own}
    context = {"own": own, "of_clubs": [card for card in of_clubs if card["id"] not in listed]} | {
        status: [card for card in public if card["status"] == status and card["id"] not in listed]
        for status in Tournament.Status.values
    }
    return render(request, "lobby/tournaments/list.html", context)


@require_safe
@never_cache
@explains_itself
def new_page(request: HttpRequest) -> HttpResponse:
    if not (viewer := request.user.pk):
        return redirect_to_login(request.get_full_path(), door.way_in())
    club = find_club(code, viewer) if (code := request.GET.get("club")) else None
    if club:
        check_member(club.pk, viewer)
    context = {"club": club, "clubs": _clubs_of(viewer), "limits": limits, "rounds": USUAL_ROUNDS}
    return render(request, "lobby/tournaments/new.html", context)
