"""Asking for a review, following its progress, and reading it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from config.lib.refusal import Refusal
from config.lib.tasks import dispatch
from config.lib.throttling import RequestThrottle
from game.engine.board import SEATS
from game.match.entries import HandEnd
from game.storage import log
from game.storage.models import Match
from game.study import links
from game.study.findings import Finding
from game.study.holders import holders_by_hand, moves_of, names_of
from game.study.links import explains_itself
from game.study.models import Review
from game.study.stored import findings_of
from game.study.tasks import work_out_review
from game.study.wording import better_steps, charge_lines, headline

MOST_PENDING = 50


class ReviewThrottle(RequestThrottle):
    scope = "review"
    rate = "120/hour"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_itself
def review_page(request: HttpRequest, code: str, hand: str, seat: str) -> HttpResponse:
    """Only a POST starts the work, so that no crawler does."""
    match = links.started_match(code, request.user.pk)
    number, chosen = links.finished_hand(match, hand), links.seat_named(seat)
    if request.method == "POST":
        _ask(request, match, number, chosen)
        return redirect("review", code, number, chosen)
    review = match.reviews.filter(hand=number, seat=chosen).first()
    entries = log.read_finished(match.pk, with_moves=False)
    holders = holders_by_hand(entries)[number - 1]
    result = [entry for entry in entries if isinstance(entry, HandEnd)][number - 1].result
    names = [names_of(holders[each], each) for each in SEATS]
    findings = findings_of(review) if review else []
    moves = moves_of(match, number, chosen) if findings else {}
    context = {
        "match": match,
        "hand": number,
        "seat": chosen,
        "names": names,
        "okey": result["okey"],
        "is_void": result.get("void"),
        "charges": charge_lines(result["penalties"][chosen], names),
        "review": review,
        "findings": [_in_words(found) | moves[found["move"]]._asdict() for found in findings],
        "is_shared": len(holders[chosen]) > 1,
    }
    return render(request, "game/review.html", context)


@require_safe
@never_cache
@explains_itself
def review_progress(request: HttpRequest, code: str, hand: str, seat: str) -> HttpResponse:
    match = links.started_match(code, request.user.pk)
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
    review, _is_new = match.reviews.get_or_create(
        hand=hand, seat=seat, defaults={"asked_at": timezone.now()}
    )
    dispatch(work_out_review, review.pk)


def _in_words(finding: Finding) -> dict[str, Any]:
    targets = [action.get("onto") for action in finding["better"]]
    steps = [(*step, onto) for step, onto in zip(better_steps(finding), targets, strict=True)]
    return finding | {"headline": headline(finding), "steps": steps}
