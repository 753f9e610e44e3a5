"""Suspending a player, and letting them back in. Every way to do either comes here."""

from datetime import datetime, timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from config.lib.locks import retry_deadlocks
from config.lib.reasons import Why, declare
from config.lib.refusal import Refusal
from ratings.accounts import signals
from ratings.accounts.locking import lock_players, lock_with_tables
from ratings.accounts.models import Player, Suspension
from ratings.accounts.superusers import ONLY_SUPERUSER, refuse_if_only_superuser
from ratings.staff.models import StaffAction
from ratings.staff.record import declare as declare_actions
from ratings.staff.record import record

_DOUBLE_TAP = timedelta(minutes=1)

declare_actions(
    {
        "suspend": _("Suspended"),
        "reinstate": _("Let back in"),
        "suspension_over": _("Suspension ended"),
    }
)
declare(
    {
        "own_account": Why(_("You cannot suspend yourself."), 403),
        "staff_account": Why(_("Only a superuser can suspend staff, or let them back in."), 403),
        "account_closed": Why(_("This account has been suspended or deleted."), 403),
        "only_superuser": ONLY_SUPERUSER,
        "suspended_longer": _("Already suspended for longer. To shorten it, lift it first."),
    }
)


def hold_active(player_id: int) -> Player:
    """The player as they are now. Nobody suspends or deletes them until the transaction ends."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if not player.is_active:
        raise Refusal("account_closed")
    return player


@retry_deadlocks
@transaction.atomic
def set_suspended(
    player: Player,
    is_suspended: bool,
    by: Player | None = None,
    reason: str = "",
    until: datetime | None = None,
) -> None:
    """Suspended, a player loses their seat, sockets and place. `by` is None for the site itself.

    Without `until` it is for good. It never shortens a suspension: lift that first.
    """
    if by and by.pk == player.pk:
        raise Refusal("own_account")
    if by and is_suspended and by.is_superuser:
        try:
            refuse_if_only_superuser(player)  # Two may suspend each other at once.
        except ValidationError:
            raise Refusal("only_superuser") from None
    stored = _lock(player.pk, is_suspended)
    if by and (stored.is_staff or stored.is_superuser) and not by.is_superuser:
        raise Refusal("staff_account")
    if stored.is_deleted:
        if by:
            raise Refusal("account_closed")
        return
    if is_suspended and _adds_something(stored, reason, until):
        action = _record(by, "suspend", reason, stored, until)
        Suspension.objects.update_or_create(player=stored, defaults={"action": action})
    elif not is_suspended and not stored.is_active:
        _record(by, "reinstate", reason, stored)
    _apply(player, is_suspended)


@retry_deadlocks
@transaction.atomic
def follow_save(player: Player) -> None:
    """For a program that has saved `is_active`, changed or not. A suspension keeps its terms."""
    _lock(player.pk, not player.is_active)
    _apply(player, not player.is_active)


def end_due(**which: object) -> None:
    """Lets back in those whose time is up, of the suspensions that `which` selects."""
    due = Suspension.objects.filter(action__until__lte=timezone.now(), **which)
    for player_id, action_id in list(due.values_list("player", "action")):
        _end(player_id, action_id)


@retry_deadlocks
@transaction.atomic
def _end(player_id: int, action_id: int) -> None:
    player = _lock(player_id, is_suspended=False)
    # Staff may have lengthened it meanwhile, or another server ended it.
    if Suspension.objects.filter(player=player, action=action_id).exists():
        record(None, "suspension_over", "", player=player)
        _apply(player, is_suspended=False)


def _lock(player_id: int, is_suspended: bool) -> Player:
    return lock_with_tables(player_id) if is_suspended else lock_players(player_id)[player_id]


def _adds_something(player: Player, reason: str, until: datetime | None) -> bool:
    if player.is_active:
        return True
    terms = Suspension.objects.filter(player=player).values_list("action__reason", "action__until")
    old_reason, old_until = terms.first() or ("", None)
    if until and (old_until is None or until < old_until):
        raise Refusal("suspended_longer")
    is_longer = old_until is not None and (until is None or until > old_until + _DOUBLE_TAP)
    return is_longer or reason not in ("", old_reason)


def _record(
    by: Player | None, action: str, reason: str, player: Player, until: datetime | None = None
) -> StaffAction:
    if by:
        note = _("Suspended.") if action == "suspend" else _("Reinstated.")
        LogEntry.objects.log_actions(by.pk, [player], CHANGE, note)
    return record(by, action, reason, player=player, until=until)


def _apply(player: Player, is_suspended: bool) -> None:
    player.is_active = not is_suspended
    Player.objects.filter(pk=player.pk).update(is_active=player.is_active)
    if player.is_active or player.is_deleted:
        Suspension.objects.filter(player=player).delete()
    signals.suspension_changed.send(Player, player=player)
    signals.announce_access_change(player.pk)
