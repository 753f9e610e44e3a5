"""The table page. All that it shows of the match arrives over its socket."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from game.storage.models import Match
from ratings.admission.door import takes_guests


def render_table(
    request: HttpRequest,
    match: Match,
    template: str = "game/table.html",
    context: Mapping[str, Any] | None = None,
    more_options: Mapping[str, Any] | None = None,
) -> HttpResponse:
    get_token(request)  # The page's own posts need the CSRF cookie.
    options: dict[str, Any] = {"code": match.code, "languages": settings.LANGUAGES}
    options |= more_options or {}
    if match.warm_up_of_id:
        options["replay"] = False
    if request.user.is_authenticated:
        options["playerMenus"] = True
        # For a parked match, whose socket says nothing of the seats.
        options["isSeated"] = match.participants.filter(player=request.user, left=False).exists()
    else:
        entrance = "account_guest" if takes_guests() and not match.rated else "account_login"
        options["loginUrl"] = redirect_to_login(request.path, entrance).url
    return render(request, template, {**(context or {}), "table_options": options})
