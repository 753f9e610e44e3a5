"""The wait of those who keep fleeing. It follows from the ledger, so an annulment lifts it."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.reasons import Why, declare
from config.lib.refusal import Details, Refusal
from ratings.ledger.models import RatingChange, Ruling

DAY = timedelta(days=1)
FIRST_BARRING_FLIGHT = 3
FIRST_WAIT = timedelta(minutes=10)


def _time_left(details: Details) -> Details:
    hours, minutes = divmod(math.ceil(int(str(details["seconds_left"])) / 60), 60)
    parts = (
        hours and gettext("%(hours)d h") % {"hours": hours},
        minutes and gettext("%(minutes)d min") % {"minutes": minutes},
    )
    return {"left": " ".join(part for part in parts if part)}


_TEXT = _(
    "You have fled too many matches within a day. You can play rated again in %(left)s. "
    "Friendly tables and practice are still open to you."
)
declare({"fled_too_often": Why(_TEXT, 403)}, _time_left)


def barred_until(flights: Sequence[datetime]) -> datetime | None:
    """Each flight counts those of the 24 hours up to it. They come oldest first."""
    ends = []
    for index, flight in enumerate(flights):
        count = sum(flight - earlier < DAY for earlier in flights[: index + 1])
        if count >= FIRST_BARRING_FLIGHT:
            times = min(2 ** (count - FIRST_BARRING_FLIGHT), DAY // FIRST_WAIT)
            ends.append(flight + times * FIRST_WAIT)
    return max(ends, default=None)


def seconds_to_wait(player_id: int) -> int:
    now = timezone.now()
    standing = Ruling.objects.filter(match=OuterRef("match")).order_by("-pk").values("kind")[:1]
    flights = RatingChange.objects.filter(
        player=player_id, kind=RatingChange.Kind.FLIGHT, created_at__range=(now - 2 * DAY, now)
    )
    rows = flights.order_by("created_at").values_list("created_at", Subquery(standing))
    until = barred_until([at for at, kind in rows if kind != Ruling.Kind.ANNULMENT])
    return max(0, math.ceil((until - now).total_seconds())) if until else 0


def refuse_if_barred(player_id: int) -> None:
    if seconds := seconds_to_wait(player_id):
        raise Refusal("fled_too_often", seconds_left=seconds)
