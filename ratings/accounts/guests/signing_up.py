"""A guest becomes an account, and stays the same player."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from config.lib.locks import retry_deadlocks
from config.lib.refusal import Refusal
from ratings.accounts import hashing, repeats, signals
from ratings.accounts.models import NAME_TAKEN, Player
from ratings.accounts.suspension import hold_active
from ratings.admission import door


@retry_deadlocks
def sign_up(
    guest: Player, name: str, password: str, email: str = "", invitation: str = ""
) -> Player:
    """Raises ValidationError for the name or the invitation, and a Refusal if they are no guest.

    Their session stays valid as it is, since open sockets hold its key and cannot be given another.
    """
    # The password is hashed first, since on SQLite a transaction holds up every move.
    hashed = hashing.renewed(password, guest.get_session_auth_hash())
    try:
        with transaction.atomic():
            Player.objects.claim_name(name, guest.pk)
            player = hold_active(guest.pk)
            if not player.is_guest:
                raise Refusal("signed_up_already", name=player.username)
            if name != player.username:
                signals.renamed.send(Player, player=player, name=name)
            player.username, player.password, player.email = name, hashed, email
            player.is_guest = False
            player.save(update_fields=["username", "password", "email", "is_guest"])
            door.admit(invitation)
            repeats.note_sign_up(name)
            signals.announce_sign_up(player)
    except IntegrityError:
        raise ValidationError(NAME_TAKEN, "name_taken") from None
    return player
