"""Why something is refused to whoever has a table's link."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "not_maker": Why(_("Only whoever opened a private table can close it."), 403),
}
declare(REASONS)
