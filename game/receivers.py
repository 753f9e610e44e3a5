"""The game's part in what happens to an account."""

from typing import Any

from django.dispatch import receiver

from ratings.accounts.models import Player
from ratings.accounts.signals import exporting


@receiver(exporting)
def export_seats(player: Player, **_: Any) -> dict[str, Any]:
    seats = player.participations.select_related("match").order_by("pk")
    return {
        "seats": [
            {
                "match": seat.match.code,
                "seat": seat.seat,
                "left": seat.left,
                "place": seat.place,
                "total": seat.total,
                "change": seat.change,
                "rated": seat.match.rated,
                "status": seat.match.status,
                "started": seat.match.started_at,
                "hands": f"/api/matches/{seat.match.code}/hands/",
            }
            for seat in seats
        ]
    }
