"""Adapters for what the ledger had in 0.1.0."""

from collections.abc import Sequence

from ratings.ledger.outbox import Result, record_results
from ratings.points import places, rating_changes


def record_match(
    *,
    match: str,
    hands: int,
    partners: bool,
    private: bool,
    totals: Sequence[int],
    players: Sequence[int | None],
) -> None:
    changes = rating_changes(hands, totals, partners)
    rows = zip(players, totals, places(totals, partners), changes, strict=True)
    results = [Result(player, *rest) for player, *rest in rows if player is not None]
    record_results(match=match, hands=hands, partners=partners, private=private, results=results)
