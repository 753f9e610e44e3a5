"""Why a subscription is refused."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "push_off": _("This site sends no alerts."),
    "unknown_push_service": Why(_("This site cannot send alerts to this browser."), 400),
    "browser_needed": Why(_("Alerts go to a browser that is logged in, not to a token."), 403),
}
declare(REASONS)
