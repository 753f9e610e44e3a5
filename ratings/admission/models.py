"""Invitations to sign up. None says who has used it."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# None that is mistaken for another when it is read aloud or typed. Twelve of them make 59 bits.
_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(_CODE_LENGTH))


class SignUpInvitation(models.Model):
    code = models.CharField(max_length=_CODE_LENGTH, unique=True, editable=False)
    label = models.CharField(_("label"), max_length=60, blank=True)
    uses = models.PositiveIntegerField(_("how many may use it"), default=1)
    used = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(_("date"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends"), null=True)
    is_revoked = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("invitation to sign up")
        verbose_name_plural = _("invitations to sign up")
        default_permissions = ("add", "change", "view")

    def __str__(self) -> str:
        """Never the code, since this goes into the admin's log."""
        return f"#{self.pk} {self.label}".strip()

    @property
    def written_code(self) -> str:
        return "-".join(self.code[at : at + 4] for at in range(0, _CODE_LENGTH, 4))

    @property
    def fault(self) -> str:
        """Why it admits nobody now, or nothing."""
        if self.is_revoked:
            return "revoked"
        if self.used >= self.uses:
            return "spent"
        return "expired" if self.ends_at and self.ends_at <= timezone.now() else ""
