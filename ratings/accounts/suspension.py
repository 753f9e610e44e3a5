"""Suspending a player, and letting them back in. Every way to do either comes here."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_noop as _

from config.lib.locks import retry_deadlocks
from config.lib.reasons import Why, declare
from config.lib.refusal import Refusal
from ratings.accounts import signals
from ratings.accounts.locking import lock_with_tables
from ratings.accounts.models import Player
from ratings.accounts.superusers import ONLY_SUPERUSER, refuse_if_only_superuser

declare(
    {
        "own_account": Why(_("You cannot suspend yourself."), 403),
        "staff_account": Why(_("Only a superuser can suspend staff, or let them back in."), 403),
        "account_closed": Why(_("This account has been suspended or deleted."), 403),
        "only_superuser": ONLY_SUPERUSER,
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
def set_suspended(player: Player, is_suspended: bool, by: Player | None = None) -> None:
    """Suspended, a player loses their seat, sockets and place. `by` is None for the site itself."""
    if by and by.pk == player.pk:
        raise Refusal("own_account")
    if by and (player.is_staff or player.is_superuser) and not by.is_superuser:
        raise Refusal("staff_account")
    if by and is_suspended:
        try:
            refuse_if_only_superuser(player)  # Two may suspend each other at once.
        except ValidationError:
            raise Refusal("only_superuser") from None
    if is_suspended:
        lock_with_tables(player.pk)
    player.is_active = not is_suspended
    Player.objects.filter(pk=player.pk).update(is_active=player.is_active)
    if by:
        note = _("Suspended.") if is_suspended else _("Reinstated.")
        LogEntry.objects.log_actions(by.pk, [player], CHANGE, note)
    signals.suspension_changed.send(Player, player=player)
    signals.announce_access_change(player.pk)
