"""Why a page of past play cannot be shown."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "no_such_match": Why(_("There is no such match."), 404),
    "nothing_played": Why(_("The match has not started."), 404),
    "no_such_hand": Why(_("This match has no such finished hand. Hands finished: %(count)d."), 404),
    "no_such_seat": Why(_("There is no such seat. The seats are numbered from 0 to 3."), 404),
    "no_such_move": Why(
        _("This hand has no such move. Its moves are numbered from 0 to %(last)d."), 404
    ),
    "no_such_name": Why(_("There is no player of that name."), 404),
    "no_such_page": Why(_("The list has no such page. Its last page is %(last)d."), 404),
    "no_such_review": Why(_("Nobody has asked for this review yet."), 404),
    "reviews_waiting": Why(_("Many reviews are waiting already. Try again in a minute."), 429),
    "too_many_reviews": Why(
        _("You have asked for many reviews in the last hour. Try again later."), 429
    ),
}
declare(REASONS)
