"""The lobby's pages."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from config.lib.refusal import Refusal
from game.live.page import render_table
from lobby.chat.limits import CHAT_LENGTH
from lobby.chat.phrases import PHRASES
from lobby.directory.limits import PAGE_SIZE
from lobby.directory.listing import Selection
from lobby.tables import limits
from lobby.tables.cards import card_of
from lobby.tables.changes import find_table, table_of
from lobby.tables.matchmaking import open_practice
from lobby.tables.models import BotLevel
from lobby.tables.signs_of_life import note_sign_of_life

# The two shelves of the rack on the front page.
SHOW_RACK = (
    ("R9 R10 R11 R12", "B13 G13 K13", "G4 G5 G6 G7"),
    ("K1 K2 K3", "R8 B8 G8 K8", "B5 F B7"),
)


def _visitor(request: HttpRequest) -> dict[str, Any] | None:
    if not request.user.is_authenticated:
        return None
    note_sign_of_life([request.user.pk])
    return {"name": request.user.username, "rating": request.user.rating}


@require_safe
@never_cache
@ensure_csrf_cookie
def front_page(request: HttpRequest) -> HttpResponse:
    own_table = table_of(request.user.pk) if request.user.is_authenticated else None
    data = {
        "visitor": _visitor(request),
        "ownTable": own_table.match.code if own_table else None,
        "isOwnTableWaiting": own_table is not None and own_table.is_waiting,
        "pageSize": PAGE_SIZE,
        **Selection().fetch(),
    }
    fixed = {"limits": limits, "levels": BotLevel, "show_rack": SHOW_RACK}
    return render(request, "lobby/front.html", {"data": data, "own_table": own_table, **fixed})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    """A link can lead here, as sign-up does: the page that GET gives posts itself."""
    if not request.user.is_authenticated:
        return redirect(f"{reverse('account_signup')}?next={reverse('practice')}")
    player = request.user
    if own_table := table_of(player.pk):
        return redirect(own_table)
    if request.method != "POST":
        return render(request, "lobby/practice.html")
    level = request.POST.get("level", "")
    try:
        table = open_practice(player, level if level in BotLevel.values else BotLevel.BEGINNER)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
    return redirect(f"{table.get_absolute_url()}#start")


@require_safe
@never_cache
@ensure_csrf_cookie
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = find_table(code)
    except Refusal:
        return render(request, "lobby/no_table.html", status=404)
    data = {
        "code": code,
        "visitor": _visitor(request),
        "phrases": PHRASES,
        "chatLength": CHAT_LENGTH,
    }
    if not table.is_waiting:
        return render_table(request, table.match, "lobby/table.html", {"table_data": data})
    context = {"table_data": data | {"table": card_of(table.pk)}, "table": table, "limits": limits}
    return render(request, "lobby/waiting.html", context)
