"""Why a club refuses something. `members_only` is among a table's reasons."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "no_such_club": Why(_("There is no such club, or its link has been replaced."), 404),
    "no_such_member": Why(_("That player is not in this club."), 404),
    "not_asking": _("That player is not asking to join."),
    "no_such_season": Why(_("A season is named by its month, such as 2027-01."), 404),
    "no_such_evening": Why(_("An evening is named by its date, such as 2027-01-31."), 404),
    "not_club_owner": Why(_("Only the club's owner can do that."), 403),
    "not_club_helper": Why(_("Only the club's owner and helpers can do that."), 403),
    "own_membership": _("You cannot do that to yourself. Hand the club over, or leave it."),
    "guest_cannot_lead": Why(_("A guest can join a club, but needs an account to run one."), 403),
    "kept_unlisted": Why(_("Staff have taken this club off the list."), 403),
    "club_full": _("This club is full: it has %(most)s members."),
    "too_many_applicants": _("Too many are waiting to join this club. Try again later."),
    "too_many_clubs": _("A player can be in %(most)s clubs at most."),
    "too_many_clubs_owned": _("A player can own %(most)s clubs at most."),
    "founding_too_fast": Why(_("You have founded too many clubs today. Try again tomorrow."), 429),
    "joining_too_fast": Why(_("You have tried to join too often. Try again later."), 429),
    "club_table_rated": _(
        "The table that you would get is now a rated one. Read its terms, and press again."
    ),
    "club_waits_at_rated": _("Your friends are waiting at a rated table, which needs an account."),
    "called_lately": Why(
        _("The members have been called only lately. You can call in %(minutes)s min."), 429
    ),
}
declare(REASONS)
