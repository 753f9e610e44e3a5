"""What a player can do with their account as a whole: export it, make it a bot's, delete it."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.db import transaction

from config.lib.locks import retry_deadlocks
from ratings.accounts import signals
from ratings.accounts.locking import lock_with_tables
from ratings.accounts.mentions import erase_mentions
from ratings.accounts.models import Player
from ratings.accounts.superusers import refuse_if_only_superuser
from ratings.staff import telling

_EXPORTED = (
    *("username", "email", "date_joined", "last_login", "is_bot", "is_guest"),
    *("is_staff", "is_superuser"),
    *("rating", "fled_games", "matches_played", "matches_won"),
)


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "account": {name: getattr(player, name) for name in _EXPORTED},
        "groups": sorted(player.groups.values_list("name", flat=True)),
        "tokens": list(player.tokens.order_by("id").values("label", "created_at")),
        **telling.export(player.pk),
    }
    for _receiver, part in signals.exporting.send(sender=Player, player=player):
        data |= cast(dict[str, Any], part)
    return data


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    player.email = email.lower()
    Player.objects.filter(pk=player.pk, is_deleted=False).update(email=player.email)
    # allauth's own copy would let the old address go on receiving reset links.
    EmailAddress.objects.filter(user=player).delete()


@retry_deadlocks
@transaction.atomic
def become_bot(player: Player) -> None:
    """For good. Raises ValidationError while the player is seated, or the only superuser."""
    refuse_if_only_superuser(player)
    # First, since the row's lock makes a tab that is sitting down wait, or be waited for.
    Player.objects.filter(pk=player.pk).update(is_bot=True)
    signals.becoming_bot.send(sender=Player, player=player)


@retry_deadlocks
@transaction.atomic
def delete_account(player: Player) -> None:
    """Leaves a row without a name, which others' matches and the ledger go on pointing to.

    Raises ValidationError for the only superuser.
    """
    refuse_if_only_superuser(player)
    # From here on, another tab that sits down or speaks waits, and is then refused.
    player.username = lock_with_tables(player.pk).username
    signals.deleting.send(sender=Player, player=player)
    erase_mentions(player)
    set_email(player, "")
    player.tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    # Nobody can register a name with a colon, and the old name is free again.
    player.username = f"deleted:{player.pk}"
    player.set_unusable_password()
    player.last_login = None
    player.is_deleted = True
    player.is_active = player.is_staff = player.is_superuser = player.is_guest = False
    player.save()
