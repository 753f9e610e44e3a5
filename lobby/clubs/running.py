"""Founding a club, and what its owner decides about it."""

from typing import Any

from django.db import transaction

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from lobby.clubs import limits, notices
from lobby.clubs.access import check_owner, lock_club
from lobby.clubs.joining import add_member
from lobby.clubs.models import Club, Role
from lobby.clubs.roles import check_may_own
from lobby.clubs.socket_part import check_onlookers
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active

_FOUNDING = Rate(limits.FOUNDED_A_DAY, 24 * 3600, "founding_too_fast")


@retry_deadlocks
@transaction.atomic
def found(founder: Player, name: str) -> Club:
    founder = hold_active(founder.pk)
    check_may_own(founder)
    club = Club.objects.create(name=name)
    add_member(club, founder, Role.OWNER)
    rates.spend(f"clubs.found.{founder.pk}", _FOUNDING)
    return club


@retry_deadlocks
@transaction.atomic
def change(club: Club, owner: Player, **fields: Any) -> None:
    club = lock_club(club)
    check_owner(club, owner.pk)
    if fields.get("is_listed") and not club.may_be_listed:
        raise Refusal("kept_unlisted")
    store(club, **fields)


def store(club: Club, **fields: Any) -> None:
    """The club is locked, and as it was read under that lock."""
    Club.objects.filter(pk=club.pk).update(**fields)
    if fields.get("name", club.name) != club.name:
        notices.untell(club)  # They have its old name.
    if club.is_listed and fields.get("is_listed") is False:
        check_onlookers(club)
