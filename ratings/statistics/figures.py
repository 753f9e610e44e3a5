"""A player's figures, read from the running totals, as the API and the profile show them."""

from collections import Counter
from datetime import UTC, datetime
from typing import Any

from django.db.models import Sum
from django.urls import reverse

from ratings.accounts.models import Player
from ratings.statistics.facts import FOULS, Finished, Opened
from ratings.statistics.models import Figures, Pairing, SiteTotal
from ratings.statistics.shares import BestHand

MODES = ("solo", "partners")
FINISHES = [kind.name.lower() for kind in Finished if kind]


def figures_of(player: Player, viewer_id: int | None) -> dict[str, Any]:
    row = Figures.objects.filter(pk=player.pk).first() or Figures()
    counts = Counter(row.counts)
    modes = {mode: _in_mode(counts, mode) for mode in MODES}
    hands, opened, penalty = (
        sum(mode[name] for mode in modes.values()) for name in ("hands", "opened", "penalty")
    )
    finishes = {kind: counts[f"finish.{kind}"] for kind in FINISHES}
    fouls = {kind: counts[f"foul.{kind}"] for kind in FOULS}
    site = SiteTotal.objects.filter(part__range=(0, SiteTotal.PARTS)).aggregate(
        all_hands=Sum("hands", default=0), all_penalty=Sum("penalty", default=0)
    )
    return {
        "hands": hands,
        "opened": opened,
        "finished": sum(finishes.values()),
        "fouls": sum(fouls.values()),
        "penalty": penalty,
        "mean_penalty": _mean(penalty, hands),
        "site_mean_penalty": _mean(int(site["all_penalty"]), int(site["all_hands"])),
        "melds": _openings(counts, "melds"),
        "pairs": _openings(counts, "pairs"),
        "finishes": finishes,
        "fouls_by_kind": fouls,
        **modes,
        "best_partner": _best_partner(player),
        "with_you": _record(player.pk, viewer_id),
        "best_hands": [_shown(BestHand(*hand), viewer_id == player.pk) for hand in row.best],
    }


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 1) if count else None


def _in_mode(counts: Counter[str], mode: str) -> dict[str, Any]:
    names = ("matches", "won", "hands", "opened", "penalty")
    own = {name: counts[f"{mode}.{name}"] for name in names}
    return own | {"mean_penalty": _mean(own["penalty"], own["hands"])}


def _openings(counts: Counter[str], kind: str) -> dict[str, Any]:
    own = (name.removeprefix(f"{kind}.") for name in counts if name.startswith(f"{kind}."))
    sizes = {size: counts[f"{kind}.{size}"] for size in sorted(map(int, own))}
    unknown = sizes.pop(0, 0)
    return {
        "opened": unknown + sum(sizes.values()),
        "mean": _mean(sum(size * count for size, count in sizes.items()), sum(sizes.values())),
        "highest": max(sizes, default=None),
        "sizes": sizes,
    }


def _best_partner(player: Player) -> dict[str, Any] | None:
    """With whom they have won most, and of those in the fewest matches."""
    found: list[tuple[int, int, int, str]] = []
    for own, other in (("low", "high"), ("high", "low")):
        rows = Pairing.objects.filter(**{own: player}, won_together__gt=0)
        found += rows.order_by("-won_together", "together", other).values_list(
            "won_together", "together", other, f"{other}__username"
        )[:1]
    if not found:
        return None
    won, matches, _, name = min(found, key=lambda row: (-row[0], row[1], row[2]))
    return {"username": name, "matches": matches, "won": won}


def _record(player_id: int, viewer_id: int | None) -> dict[str, int] | None:
    if viewer_id is None or viewer_id == player_id:
        return None
    low, high = sorted((player_id, viewer_id))
    row = Pairing.objects.filter(low=low, high=high).first() or Pairing(low_id=low, high_id=high)
    return seen_from(player_id, row)


def seen_from(player_id: int, row: Pairing) -> dict[str, int]:
    ahead, behind = (row.low_ahead, row.high_ahead)[:: 1 if row.low_id == player_id else -1]
    return {
        "together": row.together,
        "won_together": row.won_together,
        "against": row.against,
        "ahead": ahead,
        "behind": behind,
    }


def _shown(hand: BestHand, is_own: bool) -> dict[str, Any]:
    # A private match's code admits whoever knows it.
    code = hand.match if is_own or not hand.private else None
    opened = Opened(hand.opened)
    return {
        "match": code,
        "hand": hand.hand,
        "replay": code and f"{reverse('replay', args=[code, hand.hand])}?seat={hand.seat}",
        "started_at": datetime.fromtimestamp(hand.started_at, UTC),
        "score": hand.score,
        "opponents_paid": hand.opponents_paid,
        "opening": None if opened == Opened.SOMEHOW else opened.name.lower(),
        "size": hand.size or None,
        "finish": Finished(hand.finished).name.lower() if hand.finished else None,
    }
