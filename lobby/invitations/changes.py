"""Inviting a player to a waiting table, and the ways in which an invitation ends."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from game.storage.models import Match
from lobby.friends.relations import are_friends, lock_ties
from lobby.invitations import pestering
from lobby.invitations.models import Invitation, standing
from lobby.invitations.refusals import Unwelcome
from lobby.notices.changes import drop, notify, refresh
from lobby.notices.signals import alerted
from lobby.tables.changes import alone_with_bots, announce_change, locked
from lobby.tables.models import Seat, Table
from lobby.tables.seating import check_room, vacate
from lobby.tables.welcome import check_welcome
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.accounts.suspension import hold_active

State = Invitation.State


@retry_deadlocks
def invite(table: Table, sender: Player, invited: Player, seat: int | None = None) -> None:
    """Safe to repeat: that raises no notice and renews no hold, though it may move one."""
    with locked(table) as table:
        if not table.is_waiting:
            raise Refusal("already_started" if table.is_running else "match_over")
        if not table.seats.filter(player=sender).exists():
            raise Refusal("not_seated")
        if table.seats.filter(player=invited).exists():
            raise Refusal("already_here", name=invited.username)
        hold = table.seats.filter(held_for=invited).first()
        if hold is None:
            _check_place(table, sender, invited, seat)
            invitation = _open_invitation(table, sender, invited)
            if seat is not None:
                _hold(table, invitation, seat)
        elif hold.held_by_id == sender.pk and seat is not None and seat != hold.number:
            check_room(table, invited, seat)
            _move_hold(table, hold, seat)
            standing().filter(sender=sender, invited=invited).update(seat=seat)
            announce_change(table)


def seat_in_match(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player, table__match__status=Match.Status.RUNNING)


def close(invitations: QuerySet[Invitation], state: Invitation.State) -> list[Invitation]:
    """Ends those that are open, and returns them. Their holds are the caller's to free."""
    still_open = invitations.filter(state=State.OPEN)
    # Looking first spares SQLite's one writer.
    if closed := list(still_open):
        still_open.update(state=state)
        refresh(invitation.invited_id for invitation in closed)
    return closed


def decline(table: Table, player_id: int) -> None:
    """The table is locked."""
    theirs = Invitation.objects.filter(table=table, invited=player_id)
    # Or the notice could outlive an account, or miss a change of name.
    lock_players(player_id, *theirs.values_list("sender", flat=True))
    for invitation in close(theirs, State.DECLINED):
        if table.is_waiting:
            name = invitation.invited.username
            drop(invitation.sender_id, kind="declined", facts__by=name)
            notify(invitation.sender_id, "declined", table=table.match.code, by=name)


@retry_deadlocks
def end_between(a_id: int, b_id: int) -> None:
    """Their invitations to each other, with the holds."""
    for sender, invited in (a_id, b_id), (b_id, a_id):
        theirs = Q(seats__held_by=sender, seats__held_for=invited)
        for held in Table.objects.select_related("match").filter(theirs):
            with suppress(Refusal), locked(held) as table:
                for seat in table.seats.filter(held_by=sender, held_for=invited):
                    vacate(table, seat.number)
        close(Invitation.objects.filter(sender=sender, invited=invited), State.WITHDRAWN)


def _check_place(table: Table, sender: Player, invited: Player, seat: int | None) -> None:
    """Refuses now what the invited would be refused on coming."""
    try:
        hold_active(invited.pk)
    except Refusal:
        raise Refusal("no_such_player") from None
    if table.owner_id == sender.pk:
        table.removed.remove(invited)
    try:
        check_welcome(table, invited)
    except Refusal as refusal:
        raise Unwelcome(refusal.code, name=invited.username, **refusal.details) from None
    check_room(table, invited, seat)


def _open_invitation(table: Table, sender: Player, invited: Player) -> Invitation:
    lock_ties(sender.pk, invited.pk)
    asked_here = list(standing().filter(table=table, invited=invited))
    if repeated := next((one for one in asked_here if one.sender_id == sender.pk), None):
        return repeated
    is_to_friend = are_friends(sender.pk, invited.pk)
    new = Invitation(table=table, sender=sender, invited=invited, is_to_friend=is_to_friend)
    pestering.check_new(new)
    # One to a table that the sender has left. Its hold ended when they did.
    close(Invitation.objects.filter(sender=sender, invited=invited), State.WITHDRAWN)
    new.save()
    refresh([invited.pk])
    playing = seat_in_match(invited)
    is_busy = playing.exists() and not alone_with_bots(playing).exists()
    if not (asked_here or pestering.follows_another(new) or is_busy):
        facts = {"table": table.match.code, "by": sender.username}
        alerted.send(Invitation, player_ids=[invited.pk], kind="invited", facts=facts)
    return new


def _hold(table: Table, invitation: Invitation, number: int) -> None:
    pestering.check_hold(invitation)
    invitation.seat, invitation.holds = number, invitation.holds + 1
    invitation.save(update_fields=["seat", "holds"])
    table.seats.filter(number=number).delete()  # A bot that gives way, if any.
    table.seats.create(number=number, held_for=invitation.invited, held_by=invitation.sender)
    announce_change(table)


def _move_hold(table: Table, hold: Seat, number: int) -> None:
    """It changes places with a bot that sits there, as a person does."""
    bot = table.seats.filter(number=number).first()
    if bot:
        bot.delete()
    table.seats.filter(pk=hold.pk).update(number=number)
    if bot:
        table.seats.create(number=hold.number, bot=bot.bot)
