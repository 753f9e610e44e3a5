"""Why the daily deal is refused."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "already_played": _("You have had today's try. There is a new deal tomorrow."),
    "deal_revealed": _("This day's tiles have already been shown, so it cannot be played."),
    "no_such_day": Why(_("That day has no deal."), 404),
}
declare(REASONS)
