"""Holds invitations to their limits. The sender's table and both players' ties are locked."""

from datetime import timedelta

from django.db.models import QuerySet, Sum
from django.utils import timezone

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.refusal import Refusal
from lobby.friends.relations import is_blocked, relation_to
from lobby.invitations import limits
from lobby.invitations.models import Invitation, standing

State = Invitation.State


def check_new(new: Invitation) -> None:
    if relation_to(new.sender_id, new.invited_id) == "blocked":
        raise Refusal("unblock_first")
    most = _limits_of(new)
    untaken = _untaken_from(new.sender_id)
    to_them = untaken.filter(invited=new.invited)
    for counted, amount in (
        (untaken.filter(is_to_friend=new.is_to_friend), most.in_all),
        (to_them, most.to_one),
    ):
        rate = Rate(amount, limits.PERIOD_SECONDS, "too_many_invitations")
        rates.spend_after(counted, "sent_at", rate)
    declines = _within(limits.PERIOD_SECONDS, to_them.filter(state=State.DECLINED))
    others = standing().filter(invited=new.invited, is_to_friend=False).exclude(sender=new.sender)
    # A private table waits for a day, and its invitations must not shut out others for so long.
    from_others = _within(limits.PERIOD_SECONDS, others)
    if (
        is_blocked(new.sender_id, new.invited_id)
        or declines.count() >= most.declines_by_one
        or (not new.is_to_friend and from_others.count() >= limits.STANDING_FROM_OTHERS)
    ):
        raise Refusal("cannot_invite", name=new.invited.username)


def check_hold(invitation: Invitation) -> None:
    """Or one player could keep everyone from a public table, with hold after hold."""
    here = _untaken_from(invitation.sender_id).filter(table=invitation.table_id)
    public = here.filter(table__match__private=False)
    if public.aggregate(all=Sum("holds", default=0))["all"] >= limits.UNTAKEN_HOLDS:
        raise Refusal("too_many_holds")


def follows_another(new: Invitation) -> bool:
    earlier = _untaken_from(new.sender_id).filter(invited=new.invited).exclude(pk=new.pk)
    return _within(limits.QUIET_SECONDS, earlier).exists()


def _limits_of(invitation: Invitation) -> limits.Limits:
    if invitation.is_to_friend:
        return limits.TO_FRIENDS
    return limits.FROM_GUEST_TO_OTHERS if invitation.sender.is_guest else limits.TO_OTHERS


def _untaken_from(sender_id: int) -> QuerySet[Invitation]:
    return Invitation.objects.filter(sender=sender_id).exclude(state=State.ACCEPTED)


def _within(seconds: int, invitations: QuerySet[Invitation]) -> QuerySet[Invitation]:
    now, period = timezone.now(), timedelta(seconds=seconds)
    return invitations.filter(sent_at__range=(now - period, now + period))
