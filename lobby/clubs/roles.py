"""Who runs a club: its helpers, and how it passes from one owner to the next."""

from django.db import transaction

from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from lobby.clubs import limits, notices
from lobby.clubs.access import check_owner, lock_club, role_of
from lobby.clubs.models import Club, Membership, Role
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active


@retry_deadlocks
@transaction.atomic
def set_role(club: Club, owner: Player, player: Player, role: str) -> None:
    """A new owner makes the old one a helper."""
    if role != Role.MEMBER:
        player = hold_active(player.pk)
    club = lock_club(club)
    check_owner(club, owner.pk)
    if player.pk == owner.pk:
        raise Refusal("own_membership")
    if role_of(club, player.pk) is None:
        raise Refusal("no_such_member")
    if role == Role.HELPER and player.is_guest:
        raise Refusal("guest_cannot_lead")
    if role == Role.OWNER:
        check_may_own(player)
        club.memberships.filter(player=owner).update(role=Role.HELPER)
        _tell_owner(club, player.pk)
    club.memberships.filter(player=player).update(role=role)


def check_may_own(player: Player) -> None:
    if player.is_bot:
        raise Refusal("people_only")
    if player.is_guest:
        raise Refusal("guest_cannot_lead")
    if Membership.objects.filter(player=player, role=Role.OWNER).count() >= limits.CLUBS_OWNED:
        raise Refusal("too_many_clubs_owned", most=limits.CLUBS_OWNED)


def settle_ownership(club: Club) -> None:
    """Gives a locked club without an active owner to its oldest helper, or else its oldest member.

    While it has only guests and the suspended, it stays as it is.
    """
    able = club.memberships.filter(player__is_active=True, player__is_guest=False)
    if able.filter(role=Role.OWNER).exists():
        return
    if heir := able.filter(role=Role.HELPER).order_by("pk").first() or able.order_by("pk").first():
        club.memberships.filter(role=Role.OWNER).update(role=Role.MEMBER)
        club.memberships.filter(pk=heir.pk).update(role=Role.OWNER)
        _tell_owner(club, heir.player_id)


def _tell_owner(club: Club, player_id: int) -> None:
    notices.untell(club, kind=notices.OWNED)  # The last one may not have seen theirs.
    notices.tell(club, [player_id], notices.OWNED)
