"""A match in brief, from what was stored. Nothing of the hand in play is read."""

from collections.abc import Sequence
from typing import Any, cast

from django.db.models import Prefetch, prefetch_related_objects

from game.engine.board import SEATS
from game.match.options import OPTIONS
from game.match.state import totals_of
from game.signals import seats_sought
from game.storage import outlines
from game.storage.models import Match, Participant
from ratings.accounts.models import Player
from ratings.ledger.models import Ruling


def summaries_of(matches: Sequence[Match]) -> list[dict[str, Any]]:
    """In the same number of queries, however many have started."""
    people = Participant.objects.select_related("player").order_by("pk")
    prefetch_related_objects(matches, Prefetch("participants", people))
    sheets = outlines.sheets([match.pk for match in matches])
    rulings = Ruling.objects.filter(match__in=[match.code for match in matches])
    standings = dict(rulings.order_by("pk").values_list("match", "kind"))
    return [_summary(match, sheets[match.pk], standings.get(match.code)) for match in matches]


def _summary(match: Match, ends: outlines.Sheet, standing: str | None) -> dict[str, Any]:
    sheet, outcome = ends
    seated, chosen = _seated(match), match.chosen
    return {
        "id": match.code,
        "status": match.status,
        "parked": match.is_parked,
        "rated": match.rated,
        **{name: chosen[name] for name in OPTIONS},
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "players": [seated[seat].display_name if seat in seated else None for seat in SEATS],
        "left": [
            {"seat": one.seat, "name": one.player.display_name, "change": one.change}
            for one in match.participants.all()
            if one.left
        ],
        "sheet": sheet,
        "totals": totals_of(sheet),
        "places": outcome and outcome["places"],
        "changes": outcome and outcome["changes"],
        "standing": standing,
    }


def _seated(match: Match) -> dict[int, Player]:
    if match.warm_up_of:
        return {0: match.warm_up_of}
    if match.status == Match.Status.WAITING:
        [(_receiver, seated)] = seats_sought.send(Match, match_id=match.pk)
        return cast(dict[int, Player], seated)
    return {one.seat: one.player for one in match.participants.all() if not one.left}
