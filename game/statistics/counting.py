"""Counting an ended, rated match into its players' figures, once, under its latest ruling."""

import zlib
from collections.abc import Iterator

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from config.lib.locks import retry_deadlocks
from game.statistics.hands import hands_of
from game.statistics.models import CountedMatch, Recount
from game.storage import log
from game.storage.models import Match, Participant
from ratings.ledger.rulings import standing_of
from ratings.statistics import totals
from ratings.statistics.facts import Hands, MatchFacts, Result, SeatFacts
from ratings.statistics.shares import UNCOUNTED

_ZLIB = b"\x78"  # No MessagePack list begins so.


def uncounted() -> QuerySet[Match]:
    """A match's end is its own marker, so those of earlier releases have one too."""
    return Match.objects.filter(rated=True, ended_at__isnull=False, is_counted__isnull=True)


def count(match: Match) -> None:
    """Replays outside any transaction. Raises Unreadable."""
    _store(match.pk, zlib.compress(msgspec.msgpack.encode(hands_of(match))))


@retry_deadlocks
@transaction.atomic
def _store(match_id: int, hands: bytes) -> None:
    match = log.lock(match_id)
    first = {"hands": hands, "standing": UNCOUNTED}
    _follow_standing(match, CountedMatch.objects.get_or_create(match=match, defaults=first)[0])
    Match.objects.filter(pk=match_id).update(is_counted=True)


@retry_deadlocks
@transaction.atomic
def recount(order: Recount) -> None:
    """A match that has not been counted yet will find its ruling when it is."""
    for match_id in Match.objects.filter(code=order.match).values_list("pk", flat=True):
        match = log.lock(match_id)
        if counted := CountedMatch.objects.filter(match=match).first():
            _follow_standing(match, counted)
    Recount.objects.filter(pk=order.pk).delete()


def _follow_standing(match: Match, counted: CountedMatch) -> None:
    before, after = counted.standing, standing_of(match.code)
    if before != after:
        CountedMatch.objects.filter(pk=counted.pk).update(standing=after)
        facts = _facts(match, counted, list(match.participants.all()))
        totals.recount(facts, before, after, _history)


def _history(player_id: int) -> Iterator[tuple[MatchFacts, str]]:
    seats = Participant.objects.filter(player=player_id, match__counted__isnull=False)
    for seat in seats.select_related("match__counted"):
        counted = seat.match.counted
        yield _facts(seat.match, counted, [seat]), counted.standing


def _unpack(stored: bytes) -> Hands:
    """Releases before 0.7.0 did not compress them."""
    plain = zlib.decompress(stored) if stored.startswith(_ZLIB) else stored
    return msgspec.msgpack.decode(plain, type=list[list[SeatFacts]])


def _facts(match: Match, counted: CountedMatch, people: list[Participant]) -> MatchFacts:
    assert match.started_at
    results = {
        one.player_id: Result(one.seat, one.place, one.change)
        for one in people
        if one.place is not None and one.change is not None
    }
    started_at, hands = int(match.started_at.timestamp()), _unpack(bytes(counted.hands))
    return MatchFacts(match.code, match.partners, match.private, started_at, hands, results)
