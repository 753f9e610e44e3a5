"""Refusing an unfit name."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ratings.accounts.unfit_names.matching import holds, is_only, letters_of
from ratings.accounts.unfit_names.words import OBSCENE, STAFF, Words

# A shorter name of a site, such as Okey, is a word that players' names may well hold.
_DISTINCTIVE = 7


def refuse_obscene(name: str) -> None:
    """Raises ValidationError. A club or a tournament may well be named after the site."""
    if holds(name, OBSCENE):
        raise ValidationError(_("This name reads as an obscenity. Choose another."), "name_obscene")


def refuse_unfit(name: str, *, for_staff: bool = False) -> None:
    """Raises ValidationError. Staff may be called what they are."""
    refuse_obscene(name)
    if not for_staff and (holds(name, STAFF) or _poses_as_site(name)):
        message = _("This name could be mistaken for the site or its staff. Choose another.")
        raise ValidationError(message, "name_reserved")


def _poses_as_site(name: str) -> bool:
    site = letters_of(settings.SITE_NAME).replace("I", "ı")
    if len(site) >= _DISTINCTIVE:
        return holds(name, Words(at_start=site))
    return bool(site) and is_only(name, site)
