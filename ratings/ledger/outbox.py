"""The outbox of ratings. The game writes pending rows in the transaction that decides them."""

from collections.abc import Sequence

from config.lib.tasks import dispatch
from ratings.ledger import tasks
from ratings.ledger.models import RatingChange
from ratings.points import FLIGHT_PENALTY, places, rating_changes


def record_match(
    *,
    match: str,
    hands: int,
    partners: bool,
    private: bool,
    totals: Sequence[int],
    players: Sequence[int | None],
) -> None:
    """`players` are ids in seat order, with None where the result goes to nobody."""
    changes = rating_changes(hands, totals, partners)
    results = zip(players, totals, places(totals, partners), changes, strict=True)
    table = {"match": match, "hands": hands, "partners": partners, "private": private}
    _record(
        [
            RatingChange(player_id=player, total=total, place=place, points=points, **table)
            for player, total, place, points in results
            if player is not None
        ]
    )


def record_flight(*, match: str, hands: int, partners: bool, private: bool, player: int) -> None:
    table = {"match": match, "hands": hands, "partners": partners, "private": private}
    _record([RatingChange(player_id=player, fled=True, points=-FLIGHT_PENALTY, **table)])


def _record(changes: list[RatingChange]) -> None:
    # A player has one row a match, so recording twice changes nothing.
    RatingChange.objects.bulk_create(changes, ignore_conflicts=True)
    dispatch(tasks.settle, [change.player_id for change in changes])
