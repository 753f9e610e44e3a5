"""Why a club refuses something."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "no_such_club": Why(_("There is no such club, or its link has been replaced."), 404),
    "members_only": Why(_("That is for the club's members only."), 403),
}
declare(REASONS)
