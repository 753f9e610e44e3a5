"""Why a table refuses something. A match's own reasons are in game/wording."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "not_owner": Why(_("Only the table's owner can do that."), 403),
    "seated_elsewhere": _("You already have a seat at another table. Leave it first."),
    "table_full": _("All four seats at this table are taken."),
    "seat_held": _("That seat is being kept for someone who was invited."),
    "seat_empty": _("Nobody has that seat."),
    "seat_changed": _("That seat has changed hands meanwhile."),
    "seats_free": _("All four seats must be filled before the start."),
    "own_seat": _("That is your own seat. Leave the table instead."),
    "removed": Why(_("The owner has removed you from this table."), 403),
    "members_only": Why(_("That is for the club's members only."), 403),
    "rating_too_low": Why(_("This table asks for a rating of at least %(rating)s."), 403),
    "no_minimum": _("A table of one hand takes no minimum rating."),
    "too_many_tables": Why(_("You have opened too many tables. Wait a minute."), 429),
    "match_not_over": _("A rematch can be asked for once the match is over."),
    "rematch_started": _(
        "The rematch has started without you. "
        "You can watch it, and step in there if someone leaves."
    ),
    "no_rematch": _("A tournament's match and the daily deal have no rematch."),
    "rematch_over": _("That rematch has already been played."),
    "not_in_match": Why(_("Only those who finished this match can ask for a rematch."), 403),
}
declare(REASONS)
