"""The site always keeps someone who can appoint staff."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_noop

from config.lib.locks import lock_until_commit
from ratings.accounts.models import Player

ONLY_SUPERUSER = gettext_noop("This is the site's only superuser. Appoint another first.")


def refuse_if_only_superuser(player: Player) -> None:
    """Call it in the change's transaction, so that of two who step down at once, one stays."""
    superusers = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if superusers.filter(pk=player.pk).exists():
        lock_until_commit("superusers")
        if list(superusers.values_list("pk", flat=True)) == [player.pk]:
            raise ValidationError(gettext(ONLY_SUPERUSER), "only_superuser")
