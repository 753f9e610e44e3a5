"""Why someone cannot become a guest, and what a guest may not do."""

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare
from config.lib.refusal import Details

REASONS: Reasons = {
    "account_needed": Why(_("Guests play unrated matches only.%(way)s"), 403),
    "guests_off": Why(_("This site takes no guests. Sign up to play."), 403),
    "already_logged_in": _("You are already logged in as %(name)s."),
    "signed_up_already": _(
        "You have already signed up as %(name)s. The password that you gave first stands."
    ),
    "too_many_guests": Why(_("Too many players have joined from your address. Try later."), 429),
    # The rules of names have their own words, which accounts' forms show too.
    "name_length": Why("%(why)s", 400),
    "name_characters": Why("%(why)s", 400),
    "name_reserved": Why("%(why)s", 400),
    "name_obscene": Why("%(why)s", 400),
    "name_taken": "%(why)s",
    "name_alike": "%(why)s",
}


def _with_way(details: Details) -> Details:
    way = "" if settings.SIGN_UP == "closed" else " " + gettext("Sign up to play for a rating.")
    return {**details, "way": way}


declare(REASONS, _with_way)
