"""The game's part in what happens to an account."""

from typing import Any

from django.dispatch import receiver

from config.lib.realtime import bus
from game.live import topics
from game.storage.models import Participant
from ratings.accounts.models import Player
from ratings.accounts.signals import company_sought, exporting, guest_signed_up, renamed_by_staff

# The match in play, and the one before it, at whose end they may still be sitting.
_LATEST_MATCHES = 2


@receiver([guest_signed_up, renamed_by_staff])
def show_account(player: Player, **_: Any) -> None:
    latest = player.participations.order_by("-pk")[:_LATEST_MATCHES]
    for match in latest.values_list("match", flat=True):
        # With `after`, a server of the last release finds nothing to do.
        news = {
            "signed_up": player.pk,
            "name": player.username,
            "guest": player.is_guest,
            "after": -1,
        }
        bus.announce(topics.match(match), news)


@receiver(company_sought)
def find_company(player: Player, **_: Any) -> tuple[Any, Any]:
    seats = player.participations
    company = Participant.objects.filter(match__in=seats.values("match"))
    return seats.values("match__code"), company.values("player")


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
