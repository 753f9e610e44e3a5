"""Why a warm-up is refused."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "too_many_warm_ups": Why(_("You have started too many warm-ups. Wait a minute."), 429),
}
declare(REASONS)
