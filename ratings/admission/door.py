"""What every way in asks before it makes a player."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _

from config.lib.refusal import Refusal
from ratings.admission.models import SignUpInvitation

_FAULTS = {
    "unknown": _("There is no such invitation. Check the code."),
    "revoked": _("This invitation has been withdrawn. Ask for a new one."),
    "spent": _("This invitation has been used up. Ask for a new one."),
    "expired": _("This invitation has expired. Ask for a new one."),
}


def shut() -> Refusal | None:
    """Why a stranger cannot just walk in."""
    code = {"invitation": "invitation_needed", "closed": "sign_up_closed"}.get(settings.SIGN_UP)
    return Refusal(code) if code else None


def takes_guests() -> bool:
    """A guest needs only a name, so any stranger could be one."""
    return settings.TAKES_GUESTS and not shut()


def way_in() -> str:
    """The page for a visitor who needs an account. Behind a shut door, most have one."""
    return "account_login" if shut() else "account_signup"


def check_invitation(typed: str) -> None:
    """Raises ValidationError unless it would admit someone now. It spends nothing."""
    _usable(SignUpInvitation.objects.all(), typed)


def admit(typed: str) -> None:
    """In the transaction that makes the account, as its last lock. Raises ValidationError."""
    if settings.SIGN_UP == "invitation":
        try:
            invitation = _usable(SignUpInvitation.objects.select_for_update(), typed)
        except ValidationError as error:
            raise ValidationError({"invitation": error}) from None
        SignUpInvitation.objects.filter(pk=invitation.pk).update(used=F("used") + 1)
    elif refusal := shut():
        raise ValidationError(refusal.message, refusal.code)


def _usable(among: QuerySet[SignUpInvitation], typed: str) -> SignUpInvitation:
    """People type the code in any case, with or without its dashes, or paste the whole link."""
    code = unicodedata.normalize("NFKC", typed).rpartition("invitation=")[2].partition("&")[0]
    found = among.filter(code=re.sub("[^A-Z0-9]", "", code.upper())).first()
    if found is None or found.fault:
        fault = found.fault if found else "unknown"
        raise ValidationError(_FAULTS[fault], fault)
    return found
