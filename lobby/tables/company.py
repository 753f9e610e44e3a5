"""Where a finished table's company has gone: to its rematch, or to the rematch of that."""

from typing import Any

from game.storage.access import has_access
from game.storage.models import Match
from lobby.tables.cards import card_of
from lobby.tables.models import Seat, Table
from lobby.tables.welcome import refusal_at


def rematches_of(pk: int) -> list[int]:
    """The tables that followed this one, in order."""
    trail: list[int] = []
    while following := Table.objects.filter(pk=pk).values_list("rematch", flat=True).first():
        trail.append(pk := following)
    return trail


def trace_company(pk: int, player: int | None) -> tuple[list[int], dict[str, Any]]:
    """The tables that followed this one, and the frame that tells this player of the last."""
    trail = rematches_of(pk)
    # A private rematch that everyone has left still waits, but the company is not there.
    deserted = Table.objects.filter(pk__in=trail[-1:], match__started_at=None, owner=None)
    last = [pk, *trail][-2 if deserted.exists() else -1]
    hidden = Match.objects.filter(pk=last).exclude(occasion="")  # from one who has left its club
    is_shown = last != pk and all(has_access(match, player) for match in hidden)
    card = card_of(last) if is_shown else None
    is_seated = is_invited = may_join = False
    if card and player:
        is_seated = Seat.objects.filter(table=last, player=player).exists()
        is_invited = Seat.objects.filter(table=last, held_for=player).exists()
        has_room = card["status"] == "waiting" and (is_invited or card["free"] > 0)
        may_join = has_room and not is_seated and refusal_at(last, player) is None
    you = {"seated": is_seated, "invited": is_invited, "may_join": may_join}
    return trail, {"type": "moved_on", "table": card, **you}
