"""Who may learn of a club."""

from config.lib.refusal import Refusal
from lobby.clubs.models import Club, Membership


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
