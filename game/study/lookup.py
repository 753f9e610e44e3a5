"""Finding what a link names, or saying what is wrong with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.engine.board import SEATS
from game.storage.log import Damaged
from game.storage.models import Match
from game.wording.refusals import explain

_View = Callable[..., HttpResponse]


class NotShown(Exception):
    def __init__(self, message: str, status: int = 404) -> None:
        self.message, self.status = message, status


def explains_itself(view: _View) -> _View:
    """Answers `NotShown` and a damaged log with the site's error page, and their own words."""

    @wraps(view)
    def explaining(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except NotShown as refusal:
            message, status = refusal.message, refusal.status
        except Damaged as refusal:
            message, status = explain(refusal), 409
        context = {"status": str(status), "title": _("That cannot be shown"), "message": message}
        return render(request, "error.html", context, status=status)

    return explaining


def started_match(code: str) -> Match:
    match = Match.objects.filter(code=code).first()
    if match is None:
        raise NotShown(_("There is no such match."))
    if match.started_at is None:
        raise NotShown(_("The match has not started."))
    return match


def number_among(text: str, numbers: range) -> int | None:
    return int(text) if text in map(str, numbers) else None


def finished_hand(match: Match, text: str) -> int:
    """The hand's number. The hand in play is refused like one that does not exist."""
    finished = match.log.filter(kind="hand_end").count()
    hand = number_among(text, range(1, finished + 1))
    if hand is None:
        message = _("This match has no such finished hand. Hands finished: %(count)d.")
        raise NotShown(message % {"count": finished})
    return hand


def seat_named(text: str) -> int:
    seat = number_among(text, SEATS)
    if seat is None:
        raise NotShown(_("There is no such seat. The seats are numbered from 0 to 3."))
    return seat


def move_named(text: str, moves: int) -> int:
    move = number_among(text, range(moves + 1))
    if move is None:
        message = _("This hand has no such move. Its moves are numbered from 0 to %(last)d.")
        raise NotShown(message % {"last": moves})
    return move
