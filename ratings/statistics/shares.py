"""What one match adds to the totals under a ruling. No input or output."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ratings.ledger.models import Ruling
from ratings.statistics.facts import FOULS, Finished, MatchFacts, Opened, SeatFacts

BEST_HANDS = 5
# A match that has not been counted yet adds as little as an annulled one.
UNCOUNTED = Ruling.Kind.ANNULMENT


class BestHand(NamedTuple):
    match: str
    hand: int
    seat: int
    score: int
    opponents_paid: int
    opened: int  # an `Opened`
    size: int
    finished: int  # a `Finished`
    private: bool
    started_at: int


@dataclass
class Shares:
    """Counts are by name. `pairings` are by the two players' ids, the lower first."""

    players: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    pairings: dict[tuple[int, int], Counter[str]] = field(default_factory=dict)
    site: Counter[str] = field(default_factory=Counter)


def shares_of(match: MatchFacts, standing: str) -> Shares:
    shares, mode = Shares(), "partners" if match.partners else "solo"
    if standing == Ruling.Kind.ANNULMENT:
        return shares
    for seats in match.hands:
        for seat in seats:
            if seat.player is not None:
                shares.players[seat.player].update(_counts_of(seat, mode))
                shares.site.update(hands=1, penalty=seat.score)
    stripped = _stripped(match, standing)
    won = {p for p, result in match.results.items() if result.place == 1 and result.points > 0}
    won -= stripped
    for player in match.results:
        shares.players[player].update({f"{mode}.matches": 1, f"{mode}.won": int(player in won)})
    for low, high in combinations(sorted(match.results), 2):
        one, other = match.results[low], match.results[high]
        if match.are_partners(one.seat, other.seat):
            shares.pairings[low, high] = Counter(together=1, won_together=int(low in won))
        else:
            shares.pairings[low, high] = Counter(
                against=1,
                low_ahead=int(one.place < other.place and low not in stripped),
                high_ahead=int(other.place < one.place and high not in stripped),
            )
    return shares


def _counts_of(seat: SeatFacts, mode: str) -> dict[str, int]:
    counts = {f"{mode}.hands": 1, f"{mode}.penalty": seat.score}
    counts |= {f"foul.{kind}": count for kind, count in zip(FOULS, seat.fouls, strict=False)}
    if seat.opened:
        counts[f"{mode}.opened"] = 1
        # A count for each size, since a kept maximum could not be taken back.
        counts[f"{seat.opened.name.lower()}.{seat.size}"] = 1
    if seat.finished:
        counts[f"finish.{seat.finished.name.lower()}"] = 1
    return counts


def _stripped(match: MatchFacts, standing: str) -> set[int]:
    """Those whose gain has been withdrawn."""
    if standing != Ruling.Kind.WITHDRAWAL:
        return set()
    return {player for player, result in match.results.items() if result.points > 0}


def hands_worth_showing(match: MatchFacts, standing: str, player: int) -> Iterator[BestHand]:
    if standing == Ruling.Kind.ANNULMENT or player in _stripped(match, standing):
        return
    for number, seats in enumerate(match.hands, start=1):
        for seat, own in enumerate(seats):
            if own.player == player and own.opened != Opened.NEVER:
                paid = sum(
                    other.score
                    for place, other in enumerate(seats)
                    if place != seat and not match.are_partners(seat, place)
                )
                how = int(own.opened), own.size, int(own.finished)
                yield BestHand(
                    match.code, number, seat, own.score, paid, *how, match.private, match.started_at
                )


def best_of(hands: Iterable[BestHand]) -> list[BestHand]:
    """Finishes first, the lowest score first, and then by what it cost the opponents."""

    def rank(hand: BestHand) -> tuple[bool, int, int, int, BestHand]:
        is_unfinished = hand.finished == Finished.NO
        return is_unfinished, hand.score, -hand.opponents_paid, -hand.started_at, hand

    return sorted(set(hands), key=rank)[:BEST_HANDS]
