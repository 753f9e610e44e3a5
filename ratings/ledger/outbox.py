"""The outbox of ratings. The game writes pending rows in the transaction that decides them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from config.lib.tasks import dispatch
from ratings.ledger import rulings, tasks
from ratings.ledger.models import RatingChange
from ratings.points import FLIGHT_PENALTY


class Result(NamedTuple):
    player_id: int
    total: int
    place: int
    points: int


def record_results(
    *, match: str, hands: int, partners: bool, private: bool, results: Iterable[Result]
) -> None:
    table = {"match": match, "hands": hands, "partners": partners, "private": private}
    _record(match, [RatingChange(**result._asdict(), **table) for result in results])


def record_flight(*, match: str, hands: int, partners: bool, private: bool, player: int) -> int:
    """Returns the change to the rating."""
    table = {"match": match, "hands": hands, "partners": partners, "private": private}
    kind, points = RatingChange.Kind.FLIGHT, -FLIGHT_PENALTY
    _record(match, [RatingChange(player_id=player, kind=kind, points=points, **table)])
    return points


@transaction.atomic(savepoint=False)
def _record(match: str, changes: list[RatingChange]) -> None:
    # A player has one result or flight a match, so recording twice changes nothing.
    RatingChange.objects.bulk_create(changes, ignore_conflicts=True)
    rulings.follow(match)  # It may have been annulled while it was being played.
    dispatch(tasks.settle, [change.player_id for change in changes])
