"""What some log entries change outside the log, in the transaction that appends them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils import timezone

from game.match.entries import Entry, Join, Leave, MatchEnd, Start
from game.signals import match_ended, seat_freed
from game.storage.models import Match, Participant
from ratings.ledger import outbox


def _start(match: Match, entry: Start) -> None:
    match.status, match.rated = Match.Status.RUNNING, entry.rated
    match.started_at = timezone.now()
    match.save(update_fields=["status", "rated", "started_at"])
    if match.warm_up_of_id:
        return  # So no history, export or list of opponents can find it.
    Participant.objects.bulk_create(
        Participant(match=match, player_id=holder["player"], seat=seat)
        for seat, holder in enumerate(entry.seats)
        if "player" in holder
    )


def _join(match: Match, entry: Join) -> None:
    match.participants.create(player_id=entry.player, seat=entry.seat, chose_table=match.rated)


def _leave(match: Match, entry: Leave) -> None:
    change = None
    if match.rated and not entry.is_excused:
        change = outbox.record_flight(**_ledger_terms(match), player=entry.player)
    match.participants.filter(player_id=entry.player).update(left=True, change=change)
    seat_freed.send(
        Match,
        match_id=match.pk,
        seat=entry.seat,
        player_id=entry.player,
        is_excused=bool(entry.is_excused),
    )


def _match_end(match: Match, entry: MatchEnd) -> None:
    totals, places, changes = entry.totals, entry.outcome["places"], entry.outcome["changes"]
    if totals and places and changes:
        people, results = list(match.participants.filter(left=False).order_by("seat")), []
        for person in people:
            total, place, change = totals[person.seat], places[person.seat], changes[person.seat]
            person.total, person.place, person.change = total, place, change
            if change is not None:
                results.append(outbox.Result(person.player_id, total, place, change))
        Participant.objects.bulk_update(people, ["total", "place", "change"])
        if results:
            outbox.record_results(**_ledger_terms(match), results=results)
    close(match, Match.Status.VOID if entry.outcome["void"] else Match.Status.FINISHED, totals)


def close(match: Match, status: Match.Status, totals: Sequence[int] | None = None) -> None:
    match.status, match.ended_at, match.keeper = status, timezone.now(), None
    match.save(update_fields=["status", "ended_at", "keeper"])
    match_ended.send(Match, match_id=match.pk, totals=totals)


def _ledger_terms(match: Match) -> dict[str, Any]:
    return {
        "match": match.code,
        "hands": match.hands,
        "partners": match.partners,
        "private": match.private,
    }


EFFECTS: dict[type[Entry], Callable[[Match, Any], None]] = {
    Start: _start,
    Join: _join,
    Leave: _leave,
    MatchEnd: _match_end,
}
