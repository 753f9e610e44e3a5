"""Staff give a player another name."""

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.refusal import Refusal
from ratings.accounts import signals
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.accounts.names import name_key
from ratings.staff.models import StaffAction
from ratings.staff.record import declare, record
from ratings.staff.telling import with_reason

_RENAME = "rename"
_ARROW = " → "

declare({_RENAME: _("Name changed")})


@transaction.atomic
def rename(player_id: int, name: str, by: Player, reason: str) -> None:
    """The caller has claimed the name."""
    player = lock_players(player_id)[player_id]
    if player.is_deleted:
        raise Refusal("account_closed")
    record(by, _RENAME, reason, player=player, detail=f"{player.username}{_ARROW}{name}")
    signals.renamed.send(Player, player=player, name=name)
    player.username = name
    player.save(update_fields=["username"])
    signals.announce_new_name(player)


def earlier_names(player_id: int) -> list[str]:
    rows = StaffAction.objects.filter(player=player_id, action=_RENAME)
    return [detail.partition(_ARROW)[0] for detail in rows.values_list("detail", flat=True)]


def explain_lost_name(name: str, password: str) -> str:
    """For whoever tries to log in by a name that staff took from them. Otherwise empty."""
    rows = StaffAction.objects.filter(action=_RENAME, player__is_deleted=False).order_by("-pk")
    for player_id, detail, reason in rows.values_list("player", "detail", "reason"):
        if name_key(detail.partition(_ARROW)[0]) == name_key(name):
            player = Player.objects.get(pk=player_id)
            if not player.check_password(password):
                break
            text = gettext("Staff have changed your name. Log in with the new one: %(name)s.")
            return with_reason(text % {"name": player.username}, reason)
    return ""
