"""Gives a club's match its points, in the transactions that store its start, a flight, its end."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from game.signals import match_ended, seat_freed
from game.storage.models import Participant
from lobby.clubs.calendar import season_of
from lobby.clubs.models import ClubScore, Membership, SeasonMatch
from lobby.tables.limits import SEATS
from lobby.tables.models import Table
from lobby.tables.signals import table_started
from ratings.points import rating_changes


def cost_of_leaving(hands: int) -> int:
    """That of the last place, so that leaving is never better than playing on."""
    return -min(rating_changes(hands, SEATS, partners=False))


@receiver(table_started)
def decide_if_it_counts(table: Table, **_: Any) -> None:
    if table.club_id is None:
        return
    accounts = table.seats.filter(player__is_guest=False).values("player")
    if Membership.objects.filter(club=table.club_id, player__in=accounts).count() == len(SEATS):
        season = season_of(timezone.now())
        SeasonMatch.objects.create(match_id=table.pk, club_id=table.club_id, season=season)


@receiver(seat_freed)
def charge_leaver(
    match_id: int, player_id: int | None = None, is_excused: bool = False, **_: Any
) -> None:
    if not is_excused:
        for leaver in _scorers(match_id, player=player_id):
            _score(leaver, -cost_of_leaving(leaver.match.hands))


@receiver(match_ended)
def give_points(match_id: int, totals: Sequence[int] | None = None, **_: Any) -> None:
    if totals:
        for person in _scorers(match_id, left=False):
            match = person.match
            _score(person, rating_changes(match.hands, totals, match.partners)[person.seat])


def _scorers(match_id: int, **which: Any) -> list[Participant]:
    """A substitute is among them, as in a rating, unless they are a guest."""
    counted = SeasonMatch.objects.filter(match=match_id).values("match")
    people = Participant.objects.filter(match__in=counted, player__is_guest=False, **which)
    return list(people.select_related("match"))


def _score(person: Participant, points: int) -> None:
    ClubScore.objects.create(counted_id=person.match_id, player_id=person.player_id, points=points)
