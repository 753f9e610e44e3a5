"""The lobby's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from config.lib.refusal import Refusal
from game.live.page import render_table
from game.match.occasions import CONTESTS
from game.study.links import admits_by_code
from lobby.chat.limits import CHAT_LENGTH
from lobby.chat.phrases import PHRASES
from lobby.directory.barring import barred, guarded_doors
from lobby.directory.limits import PAGE_SIZE
from lobby.directory.listing import Selection
from lobby.directory.serializers import ListQuery
from lobby.links.leading import onward_from
from lobby.tables import limits, wishes
from lobby.tables.cards import card_of
from lobby.tables.changes import find_table, table_of
from lobby.tables.models import BotLevel, Table
from lobby.tables.signals import page_options_sought
from lobby.tables.signs_of_life import note_sign_of_life
from lobby.tables.welcome import refusal_at
from lobby.warm_ups.page import render_warm_up

# The two shelves of the rack on the front page.
SHOW_RACK = (
    ("R9 R10 R11 R12", "B13 G13 K13", "G4 G5 G6 G7"),
    ("K1 K2 K3", "R8 B8 G8 K8", "B5 F B7"),
)


def _visitor(request: HttpRequest) -> dict[str, Any] | None:
    if not request.user.is_authenticated:
        return None
    note_sign_of_life([request.user.pk])
    player = request.user
    return {"name": player.username, "rating": player.rating, "guest": player.is_guest}


def _options(request: HttpRequest, table: Table) -> dict[str, Any]:
    if not table.match.occasion:
        return {}
    answers: list[tuple[Any, Any]] = page_options_sought.send(Table, request=request, table=table)
    return next((options for _receiver, options in answers if options), {})


def _list(request: HttpRequest) -> dict[str, Any]:
    """The page of the list that the address names, or else the first."""
    try:
        selection = Selection(**ListQuery.read(request.GET.dict()))
    except ValidationError:
        selection = Selection()
    found = selection.fetch()
    shut = {}
    if request.user.is_authenticated:
        doors = guarded_doors(found["results"])
        shut = barred(request.user, doors, doors)
    return {**found, "selection": selection.as_json(), "barred": shut}


@require_safe
@never_cache
@ensure_csrf_cookie
def front_page(request: HttpRequest) -> HttpResponse:
    own_table = table_of(request.user.pk) if request.user.is_authenticated else None
    data = {
        "visitor": _visitor(request),
        "ownTable": own_table.match.code if own_table else None,
        "pageSize": PAGE_SIZE,
        **_list(request),
    }
    fixed = {"limits": limits, "levels": BotLevel, "show_rack": SHOW_RACK}
    return render(request, "lobby/front.html", {"data": data, **fixed})


@require_safe
@never_cache
@ensure_csrf_cookie
@admits_by_code
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = find_table(code)
    except Refusal:
        return render(request, "lobby/no_table.html", status=404)
    # A warm-up has no page of results to lead on to.
    if not table.match.warm_up_of_id and (onward := onward_from(table, request.user.pk)):
        return redirect(onward)
    data: dict[str, Any] = {
        "code": code,
        "visitor": _visitor(request),
        "phrases": PHRASES,
        "chatLength": CHAT_LENGTH,
        "isPrivate": table.match.private,
        "isContest": table.match.occasion in CONTESTS,
    }
    if page := render_warm_up(request, table.match, data):
        return page
    if not table.is_waiting:
        options = _options(request, table)
        if "instead" in options:
            return redirect(options["instead"])
        context = {
            "table_data": data,
            "table": table,
            "greets": wishes.use(request, wishes.GREETING),
        }
        return render_table(request, table.match, "lobby/table.html", context, options)
    refusal = refusal_at(table.pk, request.user.pk) if request.user.is_authenticated else None
    data |= {
        "table": card_of(table.pk),
        "barred": refusal and refusal.as_json(),
        "startsItself": wishes.use(request, wishes.START),
        "clubPath": table.club and table.club.get_absolute_url(),
        "warmsUp": wishes.use(request, wishes.WARM_UP),
    }
    context = {"table_data": data, "table": table, "limits": limits}
    return render(request, "lobby/waiting.html", context)
