"""Why a table does not start with bots."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, declare

REASONS: Reasons = {
    "someone_invited": _("A seat is being kept for someone. Wait for them, or free it first."),
    "table_filled": _("The table has filled, so it needs no bots."),
}
declare(REASONS)
