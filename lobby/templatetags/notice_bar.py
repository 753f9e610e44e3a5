"""The bar that every page has, and the seat that it starts from."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from lobby.announcements.board import board
from lobby.notices.reading import Facts, seats_of
from lobby.notices.wording import worded_seat
from lobby.tournaments.telling import may_be_called_from

register = template.Library()


@register.simple_tag
def own_seat(request: HttpRequest) -> Facts | None:
    """Read once for a page, so that all its parts agree."""
    if not hasattr(request, "own_seat"):
        player = request.user.pk or 0
        request.__dict__["own_seat"] = worded_seat(seats_of([player]).get(player))
    seat: Facts | None = request.__dict__["own_seat"]
    return seat


@register.inclusion_tag("lobby/notice_bar.html", takes_context=True)
def notice_bar(context: template.Context) -> dict[str, Any]:
    return {"announcement": board.worded(get_language()), **_of_player(context)}


def _of_player(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if not hasattr(request, "user"):
        # A page for a fault is drawn without the database. Its socket finds out the rest.
        return {"page": {"seat": None, "isKnown": False}}
    assert isinstance(request, HttpRequest)
    if not request.user.is_authenticated or hasattr(request, "is_for_a_room"):
        return {}
    get_token(request)  # The bar's own posts need the CSRF cookie.
    seat = own_seat(request)
    is_elsewhere = seat and request.path not in ("/", f"/tables/{seat['table']}/")
    is_elsewhere = is_elsewhere and not context.get("waits_at")  # A warm-up shows it already.
    page = {"seat": seat, "isKnown": True}
    if seat and seat["status"] == "running" and request.path == f"/tables/{seat['table']}/":
        page["isEntrant"] = may_be_called_from(seat["table"], request.user.pk)
    return {"page": page, "seat": seat if is_elsewhere else None}
