"""Why a tournament says no."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "no_such_tournament": Why(_("There is no such tournament."), 404, 4404),
    "maker_only": Why(_("Only whoever made the tournament can do that."), 403),
    "guest_cannot_make": Why(_("Sign up to make a tournament. Guests can enter one."), 403),
    "too_many_tournaments": _("You can have %(most)s unfinished tournaments at most."),
    "making_too_fast": Why(_("You have made too many tournaments today. Try again later."), 429),
    "tournament_full": _("This tournament is full. It takes %(most)s entrants."),
    "tournament_over": _("This tournament is over."),
    "tournament_started": _("This tournament has already started."),
    "last_round": _("The last round has begun, so it is too late to enter."),
    "entrant_removed": Why(_("You were removed from this tournament."), 403),
    "not_entered": _("You have not entered this tournament."),
    "no_such_entrant": Why(_("Nobody of that name has entered this tournament."), 404),
    "too_few_entrants": _("A tournament needs at least %(least)s entrants to start."),
    "too_few_tables": _(
        "A duplicate tournament needs two tables, and so at least %(least)s entrants."
    ),
    "no_partners_here": Why(_("This tournament is played without partners."), 400),
    "no_such_partner": Why(_("There is no other player of that name."), 400),
    "partner_fixed": _("Partners cannot change once either has played a round."),
}
declare(REASONS)
