"""Making and revoking invitations, on record."""

from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from ratings.admission.models import SignUpInvitation, new_code
from ratings.staff.record import declare, record

declare(
    {
        "invite": gettext_noop("Made an invitation to sign up"),
        "revoke_invitation": gettext_noop("Revoked an invitation to sign up"),
    }
)


@transaction.atomic
def invite(
    by: AbstractBaseUser | None, reason: str, uses: int = 1, days: int | None = 7, label: str = ""
) -> SignUpInvitation:
    ends_at = timezone.now() + timedelta(days=days) if days else None
    made = SignUpInvitation.objects.create(code=new_code(), label=label, uses=uses, ends_at=ends_at)
    record(by, "invite", reason, until=ends_at, detail=f"{made} × {uses}")
    return made


@transaction.atomic
def revoke(by: AbstractBaseUser | None, reason: str, invitation: SignUpInvitation) -> None:
    """Those who have used it keep their accounts."""
    if SignUpInvitation.objects.filter(pk=invitation.pk, is_revoked=False).update(is_revoked=True):
        record(by, "revoke_invitation", reason, detail=str(invitation))
