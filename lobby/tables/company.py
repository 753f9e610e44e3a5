"""Where a finished table's company has gone: to its rematch, or to the rematch of that."""

from typing import Any

from lobby.tables.cards import card_of
from lobby.tables.models import Seat, Table
from lobby.tables.welcome import refusal_at


def trace_company(pk: int, player: int | None) -> tuple[list[int], dict[str, Any]]:
    """The tables that followed this one, and the frame that tells this player of the last."""
    trail: list[int] = []
    last = pk
    while following := Table.objects.filter(pk=last).values_list("rematch", flat=True).first():
        trail.append(last := following)
    card = card_of(last) if trail else None
    is_seated = is_invited = may_join = False
    if card and player:
        is_seated = Seat.objects.filter(table=last, player=player).exists()
        is_invited = Seat.objects.filter(table=last, held_for=player).exists()
        has_room = card["status"] == "waiting" and (is_invited or card["free"] > 0)
        may_join = has_room and not is_seated and refusal_at(last, player) is None
    you = {"seated": is_seated, "invited": is_invited, "may_join": may_join}
    return trail, {"type": "moved_on", "table": card, **you}
