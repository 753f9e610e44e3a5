"""Keeps tournaments in step with what happens to a match, a club or an account."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from config.lib.refusal import Refusal
from config.lib.tasks import dispatch
from game.match.occasions import TOURNAMENT
from game.signals import access_sought, match_ended
from game.storage.models import Match
from lobby.clubs.models import Club
from lobby.clubs.signals import club_closing, details_sought, member_left
from lobby.notices.changes import refresh
from lobby.tournaments import changes, reading, telling
from lobby.tournaments.access import may_see
from lobby.tournaments.models import Board, Chair, Entrant, Tournament
from lobby.tournaments.tasks import close_round
from ratings.accounts.models import Player
from ratings.accounts.signals import (
    becoming_bot,
    deleting,
    erasing_names,
    exporting,
    is_seated,
    suspension_changed,
)


@receiver(match_ended)
def look_at_round(match_id: int, **_: Any) -> None:
    """It takes no lock, since a tournament's comes before its tables'."""
    for round_id in Board.objects.filter(match=match_id).values_list("round", flat=True):
        dispatch(close_round, round_id)


@receiver(access_sought)
def hide_from_outsiders(match: Match, viewer_id: int | None, **_: Any) -> None:
    if match.occasion == TOURNAMENT:
        hidden = Tournament.objects.filter(rounds__boards__match=match, is_for_club=True)
        if not all(may_see(tournament, viewer_id) for tournament in hidden):
            raise Refusal("no_such_table")


def _still_in(player_id: int) -> QuerySet[Entrant]:
    states = (Entrant.State.ENTERED, Entrant.State.ABSENT)
    entrants = Entrant.objects.filter(player=player_id, state__in=states)
    return entrants.exclude(tournament__status=Tournament.Status.FINISHED)


@receiver(member_left)
def withdraw_former_member(club: Club, player_id: int, **_: Any) -> None:
    """They may finish the match that they are in."""
    _still_in(player_id).filter(tournament__club=club).update(state=Entrant.State.WITHDRAWN)
    refresh([player_id])


@receiver(club_closing)
def end_with_club(club: Club, **_: Any) -> None:
    for tournament in reading.unfinished().filter(club=club).order_by("pk"):
        with suppress(Refusal):
            changes.stop(tournament)


@receiver(details_sought)
def list_for_club(club: Club, **_: Any) -> dict[str, Any]:
    return {"tournaments": reading.cards_of(reading.unfinished().filter(club=club))}


@receiver([becoming_bot, deleting])
def withdraw(player: Player, **_: Any) -> None:
    _still_in(player.pk).update(state=Entrant.State.WITHDRAWN)


@receiver(suspension_changed)
def withdraw_suspended(player: Player, **_: Any) -> None:
    if not player.is_active:
        withdraw(player)


@receiver(deleting)
def forget_wishes(player: Player, **_: Any) -> None:
    Entrant.objects.filter(player=player).update(wish=None)
    Entrant.objects.filter(wish=player).update(wish=None)


@receiver(erasing_names)
def erase_from_names(player: Player, erase: Any, **_: Any) -> None:
    """Only of their own, or anyone could change others' by passing through under a word."""
    theirs = Tournament.objects.filter(maker=player)
    names = dict(theirs.values_list("pk", "name"))
    erase(theirs, "created_at", "name")
    for tournament in theirs:
        if tournament.name != names[tournament.pk]:
            telling.show_name(tournament)


@receiver(is_seated)
def is_entered(player: Player, **_: Any) -> bool:
    return _still_in(player.pk).exists()


@receiver(exporting)
def export_tournaments(player: Player, **_: Any) -> dict[str, Any]:
    made = Tournament.objects.filter(maker=player).order_by("pk")
    entries = Entrant.objects.filter(player=player).select_related("tournament", "wish")
    return {
        "tournaments_made": [
            {"id": one.code, "name": one.name, "created_at": one.created_at} for one in made
        ],
        "tournaments_entered": [
            {
                "id": entrant.tournament.code,
                "name": entrant.tournament.name,
                "state": entrant.state,
                "joined_at": entrant.joined_at,
                "named": entrant.wish and entrant.wish.display_name,
                "rounds": [_exported(chair) for chair in _chairs(entrant)],
            }
            for entrant in entries.order_by("pk")
        ],
    }


def _chairs(entrant: Entrant) -> QuerySet[Chair]:
    return entrant.chairs.select_related("board__round", "board__match").order_by("pk")


def _exported(chair: Chair) -> dict[str, Any]:
    board = chair.board
    return {
        "round": board.round.number,
        "table": board.match and board.match.code,
        "seat": chair.seat,
        "points": chair.points or None,
        "penalty": chair.penalty,
    }
