"""What a player can do with their account as a whole: export it, make it a bot's, delete it."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.db import transaction

from ratings.accounts import signals
from ratings.accounts.models import Player
from ratings.accounts.superusers import refuse_if_only_superuser

_EXPORTED = (
    *("username", "email", "date_joined", "last_login", "is_bot"),
    *("rating", "fled_games", "matches_played", "matches_won"),
)


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "account": {name: getattr(player, name) for name in _EXPORTED},
        "tokens": list(player.tokens.order_by("id").values("label", "created_at")),
    }
    for _receiver, part in signals.exporting.send(sender=Player, player=player):
        data |= cast(dict[str, Any], part)
    return data


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    player.email = email.lower()
    player.save(update_fields=["email"])
    # allauth's own copy would let the old address go on receiving reset links.
    EmailAddress.objects.filter(user=player).delete()


@transaction.atomic
def become_bot(player: Player) -> None:
    """For good. Raises ValidationError while the player is seated, or the only superuser."""
    refuse_if_only_superuser(player)
    signals.becoming_bot.send(sender=Player, player=player)
    Player.objects.filter(pk=player.pk).update(is_bot=True)


@transaction.atomic
def delete_account(player: Player) -> None:
    """Leaves a row without a name, which others' matches and the ledger go on pointing to.

    Raises ValidationError for the only superuser.
    """
    refuse_if_only_superuser(player)
    signals.deleting.send(sender=Player, player=player)
    set_email(player, "")
    player.tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    # Nobody can register a name with a colon, and the old name is free again.
    player.username = f"deleted:{player.pk}"
    player.set_unusable_password()
    player.last_login = None
    player.is_deleted = True
    player.is_active = player.is_staff = player.is_superuser = False
    player.save()
