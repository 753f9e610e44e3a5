"""A match's finished hands, as hand records."""

from typing import Any

from game.engine.deal import Deal
from game.engine.record import rules_json
from game.storage import log as store
from game.storage.models import Match


def finished_hands(match: Match) -> list[dict[str, Any]]:
    """In order. The hand in play is never among them, since only its `hand_end` adds a hand."""
    log = match.log.filter(kind__in=("deal", "move", "hand_end")).order_by("seq")
    records: list[dict[str, Any]] = []
    with store.reading(match):
        for kind, data in log.values_list("kind", "data"):
            if kind == "deal":
                deal, actions = data, []
            elif kind == "move":
                actions.append({"seat": data["seat"], **data["action"]})
            else:
                records.append(
                    {
                        "hand": len(records) + 1,
                        "rules": rules_json(match.options.rules),
                        **{name: deal[name] for name in Deal._fields},
                        "actions": actions,
                        "scores": data["scores"],
                        "proof": deal["proof"],
                    }
                )
    return records
