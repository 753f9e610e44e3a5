"""Adding a match to the running totals, and taking it out of them again."""

from collections import Counter
from collections.abc import Callable, Iterable

from django.db.models import F

from ratings.accounts.locking import lock_players
from ratings.statistics.facts import MatchFacts
from ratings.statistics.models import Figures, Pairing, SiteTotal
from ratings.statistics.shares import BestHand, Shares, best_of, hands_worth_showing, shares_of

# For a player's id, all their counted matches, each with the standing under which it counts.
History = Callable[[int], Iterable[tuple[MatchFacts, str]]]


def recount(match: MatchFacts, before: str, after: str, history: History) -> None:
    """From what it adds under one standing to what it adds under another, in one's transaction."""
    old, new = shares_of(match, before), shares_of(match, after)
    locked = lock_players(*old.players, *new.players)
    players = {pk for pk, player in locked.items() if not player.is_deleted}
    found = Figures.objects.in_bulk(players)
    rows = [found.get(player) or Figures(player_id=player) for player in players]
    for row in rows:
        player = row.player_id
        counts = _moved(row.counts, old.players[player], new.players[player])
        row.counts = {name: count for name, count in counts.items() if count}
        held = [BestHand(*fields) for fields in row.best]
        offered = list(hands_worth_showing(match, after, player))
        if any(hand.match == match.code and hand not in offered for hand in held):
            # Only the best are kept, so the next best has to be looked for.
            held = [h for past in history(player) for h in hands_worth_showing(*past, player)]
        row.best = best_of([*held, *offered])
    Figures.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["player"], update_fields=["counts", "best"]
    )
    _recount_pairings(old, new, players)
    _add_to_site(_moved({}, old.site, new.site), min(locked, default=0) % SiteTotal.PARTS)


def _moved(counts: dict[str, int], old: Counter[str], new: Counter[str]) -> Counter[str]:
    """`Counter`'s own + and - would drop a negative penalty."""
    moved = Counter(counts)
    moved.update(new)
    moved.subtract(old)
    return moved


def _recount_pairings(old: Shares, new: Shares, players: set[int]) -> None:
    found = {row.pk: row for row in Pairing.objects.filter(low__in=players, high__in=players)}
    rows = []
    for pair in {*old.pairings, *new.pairings}:
        if players.issuperset(pair):
            held = {name: getattr(found.get(pair), name, 0) for name in Pairing.COUNTS}
            before, after = (shares.pairings.get(pair, Counter()) for shares in (old, new))
            rows.append(Pairing(low_id=pair[0], high_id=pair[1], **_moved(held, before, after)))
    Pairing.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["low", "high"], update_fields=Pairing.COUNTS
    )


def _add_to_site(counts: Counter[str], part: int) -> None:
    SiteTotal.objects.bulk_create([SiteTotal(part=part)], ignore_conflicts=True)
    SiteTotal.objects.filter(part=part).update(
        hands=F("hands") + counts["hands"], penalty=F("penalty") + counts["penalty"]
    )
