"""The ways to a seat that a link can lead to, by way of a name or a sign-up if need be.

Each acts on a POST, or when a log-in has just led to it. Otherwise it asks first.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from rest_framework.exceptions import ValidationError

from config.lib.refusal import Refusal
from game.match.entries import HandEnd
from game.match.presets import PRESETS, differences, options_of
from game.match.state import totals_of
from game.storage import log
from lobby.tables import matchmaking, seating, wishes
from lobby.tables import serializers as shapes
from lobby.tables.changes import find_table, table_of
from lobby.tables.models import BotLevel, Table
from lobby.tables.welcome import check_welcome, needs_account
from ratings.accounts.models import Player
from ratings.admission import door

View = TypeVar("View", bound=Callable[..., HttpResponse])


def _way(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **route: str) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path(), _entrance(route.get("code")))
        try:
            return view(request, **route)
        except Refusal as refusal:
            return _turn_back(request, refusal, "lobby")

    return cast(View, never_cache(require_http_methods(["GET", "HEAD", "POST"])(guarded)))


def _entrance(code: str | None) -> str:
    """A name is enough, except at a table where it would not get a seat."""
    with suppress(Refusal):
        if door.takes_guests() and not (code and needs_account(find_table(code))):
            return "account_guest"
    return door.way_in()


def _turn_back(request: HttpRequest, refusal: Refusal, to: Table | str) -> HttpResponse:
    if refusal.code == "account_needed":
        messages.info(request, refusal.message)
        return redirect_to_login(request.get_full_path(), "account_signup")
    is_gone = refusal.code == "no_such_table"
    why = gettext("That table has closed.") if is_gone else refusal.message
    messages.error(request, gettext("You were not seated. %(why)s") % {"why": why})
    return redirect(to)


def _query(request: HttpRequest, shape: type[shapes.Shape]) -> dict[str, Any]:
    try:
        return shape.read(request.GET.dict())
    except ValidationError as error:
        raise Refusal("malformed", field=next(iter(error.detail))) from None


def _is_asked(request: HttpRequest) -> bool:
    return wishes.use(request, wishes.SEAT) or request.method == "POST"


@_way
def practice(request: HttpRequest) -> HttpResponse:
    player, is_asked = cast(Player, request.user), _is_asked(request)
    if own_table := table_of(player.pk):
        return redirect(own_table)
    if not is_asked:
        return render(request, "lobby/practice.html")
    level = request.POST.get("level", "")
    level = level if level in BotLevel.values else BotLevel.BEGINNER
    preset = request.POST.get("preset", "")
    rules = options_of(preset) if preset in PRESETS else {}
    table = matchmaking.open_practice(player, level, **rules)
    wishes.grant(request, wishes.START, table.get_absolute_url())
    return redirect(table)


@_way
def quick_play(request: HttpRequest) -> HttpResponse:
    player, is_asked = cast(Player, request.user), _is_asked(request)
    wanted = _query(request, shapes.QuickWishes)
    if own_table := table_of(player.pk):
        return redirect(own_table)
    if not is_asked:
        return render(request, "lobby/quick_play.html", {"wanted": wanted})
    wanted["auto_start"] = True
    table = matchmaking.quick_play(player, **wanted)
    wish = wishes.WARM_UP if table.is_waiting else wishes.GREETING
    wishes.grant(request, wish, table.get_absolute_url())
    return redirect(table)


@_way
def sit(request: HttpRequest, code: str) -> HttpResponse:
    """Only the form that warns a substitute makes one."""
    player, is_asked = cast(Player, request.user), _is_asked(request)
    table, wanted = find_table(code), _query(request, shapes.SeatWish)["seat"]
    if table_of(player.pk) == table:
        return redirect(table)
    is_warned = "substitute" in request.POST
    # The deal may follow at once, so the rules are read first: here, or on the waiting page.
    is_informed = request.method == "POST" or "informed" in request.GET
    is_ready = is_asked and (is_informed or not differences(table.match.chosen))
    try:
        if "move" in request.GET and table.is_waiting:
            check_welcome(table, player)  # A guest is led to sign-up, and comes back.
            if is_asked:  # It was offered for having the rules of the table that they leave.
                seating.move(table, player)
                return redirect(table)
        number = seating.seat_on_offer(table, player, wanted)
        if is_ready and (table.is_waiting or is_warned):
            seating.sit(table, player, wanted, only_before_start=not is_warned)
            return redirect(table)
    except Refusal as refusal:
        if refusal.code == "seated_elsewhere" and table.is_waiting and not is_asked:
            return redirect(table)  # Its page offers the move, or says why there is none.
        if refusal.code not in ("already_started", "already_seated"):
            return _turn_back(request, refusal, table if table.is_waiting else "lobby")
        return redirect(request.get_full_path())
    if request.method == "POST":
        return redirect(request.get_full_path())
    return render(request, "lobby/sit.html", _offer(table, number))


def _offer(table: Table, number: int) -> dict[str, Any]:
    entries = log.read_finished(table.pk, with_moves=False)
    ends = [entry for entry in entries if isinstance(entry, HandEnd)]
    people = table.seats.filter(player__isnull=False).order_by("number")
    return {
        "table": table,
        "seat": number,
        "is_bots": table.seats.filter(number=number).exclude(bot="").exists(),
        "names": list(people.values_list("player__username", flat=True)),
        "played": len(ends),
        "hands": table.match.hands + sum(end.result.get("void", False) for end in ends),
        "total": totals_of([end.scores for end in ends])[number],
    }
