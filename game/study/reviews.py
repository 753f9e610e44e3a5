"""Asking for a review, following its progress, and reading it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from config.lib.refusal import Refusal
from config.lib.tasks import dispatch
from config.lib.throttling import RequestThrottle
from game.engine.board import SEATS
from game.storage.models import Match
from game.study import links
from game.study.frames import Frame, frames_of
from game.study.links import explains_itself
from game.study.models import Review
from game.study.tasks import work_out_review
from game.study.wording import better_steps, bot_name, headline

MOST_PENDING = 50


class ReviewThrottle(RequestThrottle):
    scope = "review"
    rate = "120/hour"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_itself
def review_page(request: HttpRequest, code: str, hand: str, seat: str) -> HttpResponse:
    """Only a POST starts the work, so that no crawler does."""
    match = links.started_match(code)
    number, chosen = links.finished_hand(match, hand), links.seat_named(seat)
    if request.method == "POST":
        _ask(request, match, number, chosen)
        return redirect("review", code, number, chosen)
    review = match.reviews.filter(hand=number, seat=chosen).first()
    frames = frames_of(match, number)
    context = {
        "match": match,
        "hand": number,
        "seat": chosen,
        "names": [_holders(frames, each) for each in SEATS],
        "okey": frames[0]["changes"]["okey"],
        "review": review,
        "findings": [_placed(found, frames) for found in review.findings] if review else [],
    }
    return render(request, "game/review.html", context)


@require_safe
@never_cache
@explains_itself
def review_progress(request: HttpRequest, code: str, hand: str, seat: str) -> HttpResponse:
    match = links.started_match(code)
    asked = match.reviews.filter(hand=links.finished_hand(match, hand))
    progress = asked.filter(seat=links.seat_named(seat)).values("status", "percent").first()
    if progress is None:
        raise Refusal("no_such_review")
    return JsonResponse(progress)


def _ask(request: HttpRequest, match: Match, hand: int, seat: int) -> None:
    earlier = match.reviews.filter(hand=hand, seat=seat)
    if earlier.exclude(status=Review.Status.FAILED).exists():
        return
    if Review.objects.filter(status=Review.Status.PENDING).count() >= MOST_PENDING:
        raise Refusal("reviews_waiting")
    if not ReviewThrottle().allow_request(request, None):  # type: ignore[arg-type]
        raise Refusal("too_many_reviews")
    earlier.filter(status=Review.Status.FAILED).delete()
    review, _is_new = match.reviews.get_or_create(hand=hand, seat=seat)
    dispatch(work_out_review, review.pk)


def _holders(frames: list[Frame], seat: int) -> str:
    """Everyone who held the seat during the hand, in order."""
    names = (f["changes"]["seats"][seat]["name"] for f in frames if "seats" in f["changes"])
    return " → ".join(dict.fromkeys(name or bot_name(seat) for name in names))


def _placed(finding: dict[str, Any], frames: list[Frame]) -> dict[str, Any]:
    """With its words, the number of the seat's turn, and who made the move."""
    made = frames[finding["move"] + 1]["move"]
    earlier = [frame["move"] for frame in frames[1 : finding["move"] + 1]]
    turns = sum(m["seat"] == made["seat"] and m["action"]["do"] == "discard" for m in earlier)
    words = {"headline": headline(finding), "steps": better_steps(finding)}
    return finding | words | {"turn": turns + 1, "by": made["by"]}
