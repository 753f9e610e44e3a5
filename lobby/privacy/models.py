"""What the host adds to the privacy page. There is one row at most."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# Both texts must fit a request's 64 KB, where a Turkish letter takes six bytes.
TEXT_LENGTH = 5000


class PrivacyAddition(models.Model):
    turkish = models.TextField(_("in Turkish"), max_length=TEXT_LENGTH)
    english = models.TextField(_("in English"), max_length=TEXT_LENGTH, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("addition to the privacy page")

    def __str__(self) -> str:
        return gettext("Privacy")

    def worded(self, language: str) -> dict[str, str]:
        if language == "en" and self.english:
            return {"text": self.english, "lang": "en"}
        return {"text": self.turkish, "lang": "tr"}
