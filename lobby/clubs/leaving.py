"""Leaving a club, being removed from it, and its end."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.services import lock_match
from lobby.clubs import notices
from lobby.clubs.access import check_helper, check_owner, lock_club, role_of
from lobby.clubs.models import Applicant, Club, Role
from lobby.clubs.roles import settle_ownership
from lobby.clubs.signals import club_closing, member_left
from lobby.clubs.socket_part import check_onlookers
from lobby.clubs.tables import live_tables, waiting_tables
from lobby.invitations import changes as invitations
from lobby.invitations.models import Invitation
from lobby.tables import seating
from lobby.tables.changes import locked
from ratings.accounts.locking import lock_players, lock_with_tables
from ratings.accounts.models import Player


@retry_deadlocks
@transaction.atomic
def leave(club: Club, player: Player) -> None:
    """Also withdraws a request to join."""
    player = lock_with_tables(player.pk)
    club = lock_club(club)
    club.applicants.filter(player=player, was_refused=False).delete()
    club.applicants.filter(player=player).update(is_asking=False)
    _part(club, player, is_told=False)


@retry_deadlocks
@transaction.atomic
def remove(club: Club, by: Player, player: Player) -> None:
    """Also turns down a request. Either way they come in only if they are admitted."""
    player = lock_with_tables(player.pk)
    club = lock_club(club)
    check_helper(club, by.pk)
    role = role_of(club, player.pk)
    if player.pk == by.pk:
        raise Refusal("own_membership")
    if role in (Role.OWNER, Role.HELPER):
        check_owner(club, by.pk)
    if role is None and not club.applicants.filter(player=player).exists():
        raise Refusal("no_such_member")
    refused = {"is_asking": False, "was_refused": True}
    Applicant.objects.update_or_create(club=club, player=player, defaults=refused)
    _part(club, player, is_told=True)


def _part(club: Club, player: Player, *, is_told: bool) -> None:
    """A match that is under way stays theirs to finish."""
    notices.untell(club, player=player)
    notices.untell(club, facts__by=player.username)
    if not club.memberships.filter(player=player).delete()[0]:
        return
    theirs = Q(player=player) | Q(held_for=player)
    for seen in waiting_tables(club).filter(Q(seats__player=player) | Q(seats__held_for=player)):
        with locked(seen) as table:
            for seat in table.seats.filter(theirs):
                if is_told:
                    seating.unseat(table, seat.number, notices.REMOVED)
                else:
                    seating.vacate(table, seat.number)
    invited = Invitation.objects.filter(table__club=club, invited=player)
    invitations.close(invited, Invitation.State.WITHDRAWN)
    member_left.send(Club, club=club, player_id=player.pk)
    if club.memberships.exists():
        settle_ownership(club)
        check_onlookers(club)
    else:
        close(club)


@retry_deadlocks
@transaction.atomic
def close(club: Club, by: Player | None = None) -> None:
    """For good, with its standings. `by` must own it. A match that is under way goes on."""
    for table in live_tables(club):
        with suppress(Refusal):
            lock_match(table.match)
    lock_players(*club.memberships.values_list("player", flat=True))  # So none opens another.
    club = lock_club(club)
    if by:
        check_owner(club, by.pk)
    club_closing.send(Club, club=club)
    for table in waiting_tables(club):
        with suppress(Refusal):
            seating.close(table)
    notices.untell(club)
    check_onlookers(club)
    club.delete()
