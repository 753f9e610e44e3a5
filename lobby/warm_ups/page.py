"""The page of one's own warm-up, which also shows the table that is waited at."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from game.live.page import render_table
from game.storage.models import Match
from lobby.tables.cards import card_of
from lobby.tables.changes import table_of


def render_warm_up(request: HttpRequest, match: Match, data: dict[str, Any]) -> HttpResponse | None:
    """None for any other match or visitor: the real table's id may be a secret."""
    player = match.warm_up_of_id
    table = table_of(player) if player and player == request.user.pk else None
    card = table and card_of(table.pk)
    if not card:
        return None
    # The chat is the real table's, so the data that it reads are too.
    data = data | {"code": card["id"], "isPrivate": card["private"], "table": card}
    context = {"table_data": data, "waits_at": card["id"]}
    return render_table(request, match, "lobby/warm_up.html", context)
