"""A side is what is seated and ranked as one: an entrant, or with partners a pair."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from random import Random

from django.db.models import QuerySet

from lobby.clubs.models import Membership
from lobby.tournaments.models import Chair, Entrant, Tournament
from lobby.tournaments.scoring import Score

Sides = dict[int, list[Entrant]]


def may_play(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who would be seated if a round began now."""
    entrants = tournament.entrants.filter(
        state=Entrant.State.ENTERED, player__is_active=True, player__is_bot=False
    )
    if tournament.is_for_club:
        members = Membership.objects.filter(club=tournament.club_id or 0)
        entrants = entrants.filter(player__in=members.values("player"))
    return entrants.order_by("pk")


def sides_of(entrants: Collection[Entrant], lot: Random | None = None) -> Sides:
    """Newcomers who have named each other are a pair. With a `lot`, so are the rest."""
    new = {entrant.player_id: entrant for entrant in entrants if entrant.side is None}
    sides: Sides = defaultdict(list)
    single = []
    for entrant in entrants:
        other = new.get(entrant.wish_id or 0)
        if entrant.side is not None:
            sides[entrant.side].append(entrant)
        elif other and other.wish_id == entrant.player_id:
            sides[min(entrant.pk, other.pk)].append(entrant)
        else:
            single.append(entrant)
    size = 2 if lot else 1
    if lot:
        lot.shuffle(single)
    for first in range(0, len(single), size):
        members = single[first : first + size]
        sides[min(member.pk for member in members)] = members
    return dict(sides)


def entrants_needed(tournament: Tournament) -> int:
    """To start. With five, a duplicate one has a second table, also with partners."""
    return 5 if tournament.is_duplicate else 2


def scores_by_round(tournament: Tournament) -> dict[int, dict[int, Score]]:
    """By side, and then by the number of each round that it has a score for."""
    chairs = Chair.objects.filter(entrant__tournament=tournament, penalty__isnull=False)
    scores: dict[int, dict[int, Score]] = defaultdict(dict)
    for side, number, points, penalty in chairs.values_list(
        "entrant__side", "board__round__number", "points", "penalty"
    ):
        scores[side or 0][number] = Score(Fraction(points), penalty or 0)
    return scores


def total(scores: Collection[Score]) -> Score:
    points = sum((score.points for score in scores), Fraction(0))
    return Score(points, sum(score.penalty for score in scores))
