"""The shared YazBoz of an evening: its finished matches side by side, and each player's total."""

from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet

from game.storage.models import Match, Participant
from lobby.clubs.calendar import evening_of, span_of
from lobby.clubs.models import Club
from ratings.accounts.names import alphabetical
from ratings.ledger.models import Ruling
from ratings.ledger.rulings import standings_of


def latest_evening(club: Club, before: datetime | None = None) -> date | None:
    played = _finished(club).filter(started_at__lt=before) if before else _finished(club)
    return _evening_of_first(played.order_by("-started_at"))


def sheet_of(club: Club, evening: date) -> dict[str, Any]:
    """Whoever played more comes first, since totals compare only over as many matches."""
    start, end = span_of(evening)
    played = _finished(club).filter(started_at__gte=start, started_at__lt=end)
    codes = list(played.order_by("started_at").values_list("code", flat=True))
    rulings = standings_of(codes)
    codes = [code for code in codes if rulings.get(code) != Ruling.Kind.ANNULMENT]
    rows: dict[int, dict[str, Any]] = {}
    people = Participant.objects.filter(match__code__in=codes, total__isnull=False)
    for person in people.select_related("player", "match"):
        blank = {"username": person.player.display_name, "totals": [None] * len(codes), "total": 0}
        row = rows.setdefault(person.player_id, blank)
        row["totals"][codes.index(person.match.code)] = person.total
        row["total"] += person.total

    def order(row: dict[str, Any]) -> tuple[Any, ...]:
        return row["totals"].count(None), row["total"], alphabetical(row["username"])

    later = _finished(club).filter(started_at__gte=end).order_by("started_at")
    return {
        "date": evening,
        "previous": latest_evening(club, before=start),
        "next": _evening_of_first(later),
        "matches": codes,
        "players": sorted(rows.values(), key=order),
    }


def _finished(club: Club) -> QuerySet[Match]:
    return Match.objects.filter(table__club=club, status=Match.Status.FINISHED)


def _evening_of_first(matches: QuerySet[Match]) -> date | None:
    started_at = matches.values_list("started_at", flat=True).first()
    return evening_of(started_at) if started_at else None
