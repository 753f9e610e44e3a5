"""What some log entries change outside the log, in the transaction that appends them."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from game.signals import match_ended, seat_freed
from game.storage.models import Match, Participant
from ratings.ledger import outbox

_Data = dict[str, Any]


def _start(match: Match, data: _Data) -> None:
    match.status, match.rated = Match.Status.RUNNING, data["rated"]
    match.started_at = timezone.now()
    match.save(update_fields=["status", "rated", "started_at"])
    Participant.objects.bulk_create(
        Participant(match=match, player_id=holder["player"], seat=seat)
        for seat, holder in enumerate(data["seats"])
        if "player" in holder
    )


def _join(match: Match, data: _Data) -> None:
    match.participants.create(player_id=data["player"], seat=data["seat"])


def _leave(match: Match, data: _Data) -> None:
    match.participants.filter(player_id=data["player"]).update(left=True)
    if match.rated:
        outbox.record_flight(**_ledger_terms(match), player=data["player"])
    seat_freed.send(Match, match_id=match.pk, seat=data["seat"], player_id=data["player"])


def _match_end(match: Match, data: _Data) -> None:
    is_void = data["outcome"]["void"]
    if match.rated and not is_void:
        players = data["rated_players"]
        outbox.record_match(**_ledger_terms(match), totals=data["totals"], players=players)
    close(match, Match.Status.VOID if is_void else Match.Status.FINISHED)


def close(match: Match, status: Match.Status) -> None:
    match.status, match.ended_at, match.keeper = status, timezone.now(), None
    match.save(update_fields=["status", "ended_at", "keeper"])
    match_ended.send(Match, match_id=match.pk)


def _ledger_terms(match: Match) -> _Data:
    return {
        "match": match.code,
        "hands": match.hands,
        "partners": match.partners,
        "private": match.private,
    }


EFFECTS: dict[str, Callable[[Match, _Data], None]] = {
    "start": _start,
    "join": _join,
    "leave": _leave,
    "match_end": _match_end,
}
