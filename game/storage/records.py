"""A match's finished hands, as hand records."""

from typing import Any

from game.engine.record import rules_json
from game.match.entries import Deal, HandEnd, Move
from game.storage import log
from game.storage.models import Match
from game.storage.pacing import paced
from game.storage.unreadable import Reading


def finished_hands(match: Match) -> list[dict[str, Any]]:
    """In order, and straight from the log: the engine does not play them again."""
    records: list[dict[str, Any]] = []
    with Reading(match.pk):
        for entry in paced(log.read_finished(match.pk, with_moves=True)):
            if isinstance(entry, Deal):
                deal, actions = entry, []
            elif isinstance(entry, Move):
                actions.append({"seat": entry.seat, **entry.action})
            elif isinstance(entry, HandEnd):
                records.append(
                    {
                        "hand": len(records) + 1,
                        "rules": rules_json(match.options.rules),
                        "indicator": deal.indicator,
                        "starter": deal.starter,
                        "racks": deal.racks,
                        "stock": deal.stock,
                        "actions": actions,
                        "scores": entry.scores,
                        "proof": deal.proof,
                    }
                    | ({"void": True} if entry.result.get("void") else {})
                )
    return records
