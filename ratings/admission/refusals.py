"""Why a stranger cannot join, and whom to ask."""

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare
from config.lib.refusal import Details

REASONS: Reasons = {
    "invitation_needed": Why(_("This site takes new players only by invitation.%(contact)s"), 403),
    "sign_up_closed": Why(_("This site takes no new players just now.%(contact)s"), 403),
}


def _with_contact(details: Details) -> Details:
    contact, label = settings.SITE_CONTACT, gettext("Contact:")
    return {"contact": contact and f" {label} {contact}"}


declare(REASONS, _with_contact)
