"""Who may learn of a club, and who may change it."""

from django.utils.crypto import constant_time_compare

from config.lib.refusal import Refusal
from lobby.clubs.models import Club, Membership, Role


def is_member(club_id: int, player_id: int | None) -> bool:
    return Membership.objects.filter(club=club_id, player=player_id or 0).exists()


def may_see(club: Club, viewer_id: int | None) -> bool:
    return club.is_listed or is_member(club.pk, viewer_id)


def club_by_code(code: str) -> Club | None:
    # PostgreSQL refuses even to compare some text, such as a NUL.
    return Club.objects.filter(code=code).first() if code.isalnum() else None


def find_club(code: str, viewer_id: int | None) -> Club:
    """To an outsider, an unlisted club is one that does not exist."""
    club = club_by_code(code)
    if club is None or not may_see(club, viewer_id):
        raise Refusal("no_such_club")
    return club


def check_member(club_id: int, player_id: int | None) -> None:
    if not is_member(club_id, player_id):
        raise Refusal("members_only")


def role_of(club: Club, player_id: int | None) -> str | None:
    return club.memberships.filter(player=player_id or 0).values_list("role", flat=True).first()


def club_of_link(code: str, key: str) -> Club:
    """A wrong key tells no more than a wrong id."""
    club = club_by_code(code)
    if club is None or not constant_time_compare(club.key, key):
        raise Refusal("no_such_club")
    return club


def lock_club(club: Club) -> Club:
    """The club as it is now. Nothing else changes it or its members until the commit."""
    current = Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()
    if current is None:
        raise Refusal("no_such_club")
    return current


def check_owner(club: Club, player_id: int | None) -> None:
    if role_of(club, player_id) != Role.OWNER:
        raise Refusal("not_club_owner")


def check_helper(club: Club, player_id: int | None) -> None:
    if role_of(club, player_id) not in (Role.OWNER, Role.HELPER):
        raise Refusal("not_club_helper")
