"""The friends' page, and the menu that opens on a player's name."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.friends.lists import doing_of, lists_of
from lobby.friends.relations import relation_to
from lobby.friends.words import WORDS
from ratings.accounts.models import Player


def page_data(player: Player) -> dict[str, Any]:
    return {"lists": lists_of(player.pk), "words": WORDS}


def actions_context(player: Player, other: Player) -> dict[str, Any]:
    """For templates/lobby/friends/actions.html."""
    if other.pk == player.pk or not other.is_active:
        return {"other": other}
    relation = relation_to(player.pk, other.pk)
    doing = doing_of([other.pk])[other.pk] if relation == "friend" else {}
    return {
        "other": other,
        "relation": relation,
        "doing": doing,
        "state": [WORDS[word] for word in (relation, doing.get("status")) if word in WORDS],
        "may_ask": not (player.is_bot or other.is_bot),
    }


@require_safe
@never_cache
@login_required
def friends_page(request: HttpRequest) -> HttpResponse:
    data = page_data(cast(Player, request.user))
    return render(request, "lobby/friends/page.html", {"data": data})


@require_safe
@never_cache
@login_required
def player_menu(request: HttpRequest, username: str) -> HttpResponse:
    other = Player.objects.named(username).first()
    if other is None:
        raise Http404
    context = actions_context(cast(Player, request.user), other)
    return render(request, "lobby/friends/menu.html", context)
