"""When a guest was last here. They log in only once, so their `last_login` holds that."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ratings.accounts.models import Player

NOTED_EVERY = timedelta(hours=1)


def note_activity(players: Iterable[Player]) -> None:
    now = timezone.now()
    guests = (player for player in players if player.is_guest)
    if due := [g.pk for g in guests if (g.last_login or g.date_joined) < now - NOTED_EVERY]:
        Player.objects.filter(pk__in=due, is_deleted=False).update(last_login=now)


class ActivityMiddleware:
    """Any request keeps a guest's name, and renews the cookie that is their only key."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Only if the view has asked who calls, so that this costs nobody else a query.
        player = getattr(request, "_cached_user", None)
        if isinstance(player, Player) and player.is_guest and request.session.session_key:
            note_activity([player])
            if (today := timezone.now().date().isoformat()) != request.session.get("renewed_on"):
                request.session["renewed_on"] = today
        return response
