"""Becoming a member: by the link, or by asking and being admitted."""

from django.db import transaction

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from lobby.clubs import limits, notices
from lobby.clubs.access import check_helper, club_of_link, find_club, is_member, lock_club
from lobby.clubs.models import Applicant, Club, Membership, Role
from lobby.clubs.roles import settle_ownership
from lobby.friends.relations import kept_apart_from
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active


@retry_deadlocks
@transaction.atomic
def join(code: str, player: Player, key: str | None = None) -> Club:
    """Makes them a member, or else an applicant. Without the key they can ask a listed club."""
    player = hold_active(player.pk)
    if player.is_bot:
        raise Refusal("people_only")
    rates.spend(f"clubs.join.{player.pk}", Rate(limits.JOINS_AN_HOUR, 3600, "joining_too_fast"))

    def find() -> Club:
        return club_of_link(code, key) if key else find_club(code, player.pk)

    lock_club(find())
    club = find()  # Its link may have been replaced while this waited.
    if not is_member(club.pk, player.pk):
        if key and lets_in(club, player.pk):
            add_member(club, player)
        else:
            _ask(club, player)
    return club


def lets_in(club: Club, player_id: int | None) -> bool:
    """Whether its link would make them a member at once."""
    return not (club.needs_admission or was_refused(club, player_id))


def was_refused(club: Club, player_id: int | None) -> bool:
    return club.applicants.filter(player=player_id or 0, was_refused=True).exists()


def is_asking(club: Club, player_id: int | None) -> bool:
    return club.applicants.filter(player=player_id or 0, is_asking=True).exists()


@retry_deadlocks
@transaction.atomic
def admit(club: Club, by: Player, player: Player) -> None:
    player = hold_active(player.pk)
    club = lock_club(club)
    check_helper(club, by.pk)
    if is_member(club.pk, player.pk):
        return
    if not is_asking(club, player.pk):
        raise Refusal("not_asking")
    add_member(club, player)
    notices.tell(club, [player.pk], notices.ADMITTED)


def add_member(club: Club, player: Player, role: str = Role.MEMBER) -> None:
    """Both are locked."""
    _check_room(club, player)
    club.applicants.filter(player=player).delete()
    notices.untell(club, kind=notices.REQUEST, facts__by=player.username)
    club.memberships.create(player=player, role=role)
    settle_ownership(club)


def _check_room(club: Club, player: Player) -> None:
    if club.memberships.count() >= limits.MEMBERS:
        raise Refusal("club_full", most=limits.MEMBERS)
    if Membership.objects.filter(player=player).count() >= limits.CLUBS_JOINED:
        raise Refusal("too_many_clubs", most=limits.CLUBS_JOINED)


def _ask(club: Club, player: Player) -> None:
    if is_asking(club, player.pk):
        return
    _check_room(club, player)
    if club.applicants.filter(is_asking=True).count() >= limits.REQUESTS:
        raise Refusal("too_many_applicants")
    applicant, _is_new = Applicant.objects.update_or_create(
        club=club, player=player, defaults={"is_asking": True}
    )
    if not applicant.was_refused:
        leaders = club.memberships.exclude(role=Role.MEMBER)
        told = set(leaders.values_list("player", flat=True)) - kept_apart_from(player.pk)
        path = f"{club.get_absolute_url()}manage/"
        notices.tell(club, told, notices.REQUEST, by=player.username, path=path)
