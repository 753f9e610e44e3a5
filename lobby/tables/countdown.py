"""What a waiting table's card says of its start. lobby/starting acts on the same times."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.conf import settings

from config.lib import site_time
from lobby.tables.limits import SEATS

NO_COUNTDOWN: Mapping[str, Any] = {"starts_in": None, "awaited": [], "bots_offered_at": None}


class Sitting(NamedTuple):
    number: int
    taken_at: float
    is_awaited: bool


def seconds_left(filled_at: float) -> float:
    """Until a table that filled then may start by itself."""
    waited = site_time.now() - filled_at
    # A time that lies ahead is from before the clock was set back.
    return 0 if waited < -site_time.SLACK_SECONDS else max(0, settings.AUTO_START_SECONDS - waited)


def countdown_of(card: Mapping[str, Any], sittings: Sequence[Sitting]) -> dict[str, Any]:
    """The fields in which a waiting table differs from `NO_COUNTDOWN`."""
    states = [seat["state"] for seat in card["seats"]]
    if "held" in states or "taken" not in states:
        return {}
    if len(sittings) < len(SEATS):
        since = min(seat.taken_at for seat in sittings if states[seat.number] == "taken")
        return {"bots_offered_at": round(since + settings.BOTS_OFFER_SECONDS, 1)}
    if not card["auto_start"]:
        return {}
    left = seconds_left(max(seat.taken_at for seat in sittings))
    awaited = [] if left else sorted(seat.number for seat in sittings if seat.is_awaited)
    return {"starts_in": round(left, 1), "awaited": awaited}
