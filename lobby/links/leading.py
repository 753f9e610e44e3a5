"""Where a table's link leads once its match is over, or the table has closed."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from config.lib.refusal import Refusal
from game.storage.access import has_access
from game.storage.models import Match
from lobby.links.limits import JUST_PLAYED_SECONDS
from lobby.tables.changes import find_table
from lobby.tables.company import rematches_of
from lobby.tables.models import Table
from ratings.ledger.rulings import latest_ruling

Page = Callable[..., HttpResponse]


def live_rematch(table: Table) -> Table | None:
    live = (Match.Status.WAITING, Match.Status.RUNNING)
    latest = Table.objects.filter(pk__in=rematches_of(table.pk)[-1:], match__status__in=live)
    return latest.select_related("match").first()


def onward_from(table: Table, player_id: int | None) -> str | None:
    """None for someone who stays: the last panel has the result, and leads to a rematch."""
    match = table.match
    if table.is_waiting or table.is_running:
        return None
    if latest_ruling(match.code):  # Only the score sheet's page tells of it.
        rematch = live_rematch(table)
        return rematch.get_absolute_url() if rematch else reverse("match", args=[match.code])
    has_played = player_id and match.participants.filter(player=player_id).exists()
    lately = timezone.now() - timedelta(seconds=JUST_PLAYED_SECONDS)
    is_fresh = match.ended_at is not None and match.ended_at > lately
    if has_played and is_fresh:
        return None
    if (rematch := live_rematch(table)) and has_access(rematch.match, player_id):
        return rematch.get_absolute_url()
    return None if has_played or is_fresh else reverse("match", args=[match.code])


def leads_on(way_to_sit: Page) -> Page:
    """Looks at the table before anyone is asked for a name in order to sit at it."""

    @wraps(way_to_sit)
    def page(request: HttpRequest, code: str) -> HttpResponse:
        try:
            table = find_table(code)
        except Refusal:
            if request.user.is_authenticated:
                return way_to_sit(request, code=code)  # It tells them why they were not seated.
            response = render(request, "lobby/no_table.html", status=404)
        else:
            if table.is_waiting or table.is_running:
                return way_to_sit(request, code=code)
            response = redirect(live_rematch(table) or reverse("match", args=[code]))
        add_never_cache_headers(response)
        return response

    return page
