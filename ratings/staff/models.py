"""The record's rows."""

from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

REASON_LENGTH = 300


class StaffAction(models.Model):
    """Append-only. Only the erasing of a deleted player's name ever rewrites a row."""

    created_at = models.DateTimeField(_("date"), default=timezone.now)
    # None for the site itself.
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("by")
    )
    action = models.CharField(_("what was done"), max_length=80)
    reason = models.TextField(_("reason"), blank=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("player"),
    )
    match = models.CharField(_("match"), max_length=32, blank=True, db_index=True)
    until = models.DateTimeField(_("until"), null=True)
    detail = models.TextField(_("details"), blank=True)

    class Meta:
        verbose_name = _("staff action")
        verbose_name_plural = _("staff actions")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"#{self.pk}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("a staff action is never changed")
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a staff action is never deleted")
