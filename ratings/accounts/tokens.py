"""Personal tokens: issuing, checking and revoking them."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from ratings.accounts.models import Player
from ratings.accounts.signals import announce_access_change

MOST_TOKENS = 10


@transaction.atomic
def issue_token(player: Player, label: str) -> str:
    """Returns the token itself, which nobody can read again."""
    if Player.objects.select_for_update(no_key=True).get(pk=player.pk).is_deleted:
        raise ValidationError(_("This account has been suspended or deleted."))
    if player.tokens.count() >= MOST_TOKENS:
        message = _("You can have %(count)d tokens at most. Revoke one first.")
        raise ValidationError(message % {"count": MOST_TOKENS})
    raw = f"m101_{secrets.token_urlsafe(32)}"
    player.tokens.create(label=label, digest=digest_of(raw))
    return raw


def player_for_token(raw: str) -> Player | None:
    return Player.objects.filter(tokens__digest=digest_of(raw), is_active=True).first()


def revoke(player: Player, **which: int) -> bool:
    """Revokes all of a player's tokens, or the one with `pk`. Tells whether there was any."""
    count, _by_model = player.tokens.filter(**which).delete()
    announce_access_change(player.pk)
    return count > 0


def digest_of(raw: str) -> str:
    # 256 random bits need no slow hash.
    return hashlib.sha256(raw.encode(errors="replace")).hexdigest()
