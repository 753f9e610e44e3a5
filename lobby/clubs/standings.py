"""A season's standings, and past seasons' winners. They follow rulings as they are read."""

from datetime import date
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from lobby.clubs.calendar import season_of
from lobby.clubs.limits import SEASONS_SHOWN
from lobby.clubs.models import Club, ClubScore, SeasonMatch
from ratings.accounts.models import Player
from ratings.accounts.names import alphabetical
from ratings.ledger.models import Ruling

Row = dict[str, Any]


def this_season() -> date:
    return season_of(timezone.now())


def standings_of(club: Club, season: date) -> list[Row]:
    """Best first. Of equal points, the one who needed fewer matches."""
    return _standings(club, [season]).get(season, [])


def places_of(standings: list[Row]) -> list[int]:
    """Those with equal points share a place."""
    points = [row["points"] for row in standings]
    return [points.index(own) + 1 for own in points]


def past_seasons(club: Club) -> list[Row]:
    """The latest first. Nobody wins one in which nobody gained."""
    past = SeasonMatch.objects.filter(club=club, season__lt=this_season()).order_by("-season")
    seasons = list(past.values_list("season", flat=True).distinct()[:SEASONS_SHOWN])
    return [
        {
            "season": season,
            "winners": [row for row in rows if 0 < row["points"] == rows[0]["points"]],
        }
        for season, rows in sorted(_standings(club, seasons).items(), reverse=True)
    ]


def _standings(club: Club, seasons: list[date]) -> dict[date, list[Row]]:
    rulings = Ruling.objects.filter(match=OuterRef("counted__match__code")).order_by("-pk")
    withdrawn = When(ruling=Ruling.Kind.WITHDRAWAL, points__gt=0, then=0)
    sums = list(
        ClubScore.objects.filter(counted__club=club, counted__season__in=seasons)
        .alias(ruling=Coalesce(Subquery(rulings.values("kind")[:1]), Value("")))
        .exclude(ruling=Ruling.Kind.ANNULMENT)
        .values_list("counted__season", "player")
        .annotate(matches=Count("pk"), gain=Sum(Case(withdrawn, default=F("points") + 0)))
    )
    players = Player.objects.in_bulk({player for _, player, *_ in sums})
    found: dict[date, list[Row]] = {}
    for season, player, matches, points in sums:
        row = {"username": players[player].display_name, "matches": matches, "points": points}
        found.setdefault(season, []).append(row)
    for rows in found.values():
        rows.sort(key=lambda row: (-row["points"], row["matches"], alphabetical(row["username"])))
    return found
