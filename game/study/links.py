"""Finding what a link names, or saying what is wrong with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from config.lib.refusal import Refusal
from game.engine.board import SEATS
from game.signals import way_out_sought
from game.storage import outlines
from game.storage.access import check_access, check_access_by_code
from game.storage.models import Match

_View = Callable[..., HttpResponse]
_SEALS = ("round_sealed", "deal_sealed")


def explains_itself(view: _View) -> _View:
    """Answers a refusal with the site's error page, in the refusal's own words."""

    @wraps(view)
    def explaining(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except Refusal as refusal:
            message, status = refusal.message, refusal.status_code
            way_out = way_out_of(request, route["code"]) if refusal.code in _SEALS else None
        context = {"status": str(status), "title": _("That cannot be shown"), "message": message}
        return render(request, "error.html", {**context, "way_out": way_out}, status=status)

    return explaining


def way_out_of(request: HttpRequest, code: str) -> Any:
    answers = way_out_sought.send(Match, request=request, code=code)
    return next((way for _receiver, way in answers if way), None)


def admits_by_code(view: _View) -> _View:
    """For a page that finds the match of its `code` by itself."""

    @explains_itself
    def refusal_page(request: HttpRequest, code: str) -> Any:
        check_access_by_code(code, request.user.pk)

    @wraps(view)
    def admitting(request: HttpRequest, code: str) -> HttpResponse:
        return refusal_page(request, code=code) or view(request, code=code)

    return admitting


def started_match(code: str, viewer_id: int | None = None) -> Match:
    match = Match.objects.filter(code=code, warm_up_of=None).first()
    if match is None:
        raise Refusal("no_such_match")
    check_access(match, viewer_id)
    if match.started_at is None:
        raise Refusal("nothing_played")
    return match


def number_among(text: str, numbers: range) -> int | None:
    return int(text) if text in map(str, numbers) else None


def finished_hand(match: Match, text: str) -> int:
    """The hand's number. The hand in play is refused like one that does not exist."""
    finished = outlines.hands_finished(match.pk)
    hand = number_among(text, range(1, finished + 1))
    if hand is None:
        raise Refusal("no_such_hand", count=finished)
    return hand


def seat_named(text: str) -> int:
    seat = number_among(text, SEATS)
    if seat is None:
        raise Refusal("no_such_seat")
    return seat


def move_named(text: str, moves: int) -> int:
    move = number_among(text, range(moves + 1))
    if move is None:
        raise Refusal("no_such_move", last=moves)
    return move
