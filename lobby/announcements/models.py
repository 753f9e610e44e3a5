"""The notice to all. There is one row at most."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# A phone held sideways shows this much in two lines, and so leaves the table playable.
TEXT_LENGTH = 200
MOST_MINUTES = 365 * 24 * 60


class Announcement(models.Model):
    turkish = models.CharField(_("in Turkish"), max_length=TEXT_LENGTH)
    english = models.CharField(_("in English"), max_length=TEXT_LENGTH, blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends"), null=True)

    class Meta:
        verbose_name = _("notice to all")
        verbose_name_plural = _("notice to all")
        default_permissions = ("add", "delete", "view")

    def __str__(self) -> str:
        return self.turkish

    @property
    def is_over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()
