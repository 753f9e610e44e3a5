"""A seat and a notice in words, in the active language."""

from collections.abc import Callable

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from game.storage.models import Match
from lobby.notices.reading import Facts
from ratings.points import FLIGHT_PENALTY

Words = str | Callable[[Facts], str]

# By a notice's `why` if it has one, or else by its kind. Its fields fill the text.
TEXTS: dict[str, Words] = {
    "started": _("Your match has started."),
    "rematch": _("%(by)s wants a rematch."),
    "renamed": _("Staff have changed your name to %(name)s. Your account page says why."),
    "owner": _("The owner removed you from the table."),
    "idle": _("You were away for too long, so your seat at the table was freed."),
    "closed": _("The table where you were waiting was closed."),
    "absent": _("You were away for too long and lost your seat in the match. It cost you nothing."),
    "fled": _(
        "You were away for too long, which counts as fleeing the match. "
        "You lost %(cost)s rating points."
    ),
}


def worded_notice(notice: Facts) -> Facts:
    # A newer release, on the same database, may have stored a kind that has no words here.
    text = TEXTS.get(notice.get("why") or notice["kind"])
    if callable(text):
        return notice | {"message": text(notice)}
    return notice | {"message": gettext(text) % notice if text else ""}


def worded_seat(seat: Facts | None) -> Facts | None:
    if seat is None:
        return None
    if seat.get("awaited"):
        names = {"names": ", ".join(seat["awaited"])}
        message = gettext("Your table is full, and waits for %(names)s to come back.") % names
    elif "awaited" in seat:
        message = gettext("Your table is full. The match starts in a few seconds.")
    elif seat["status"] == Match.Status.WAITING:
        message = gettext("Your seat is waiting for you.")
    elif seat["parked"]:
        message = gettext("Your match is stopped by a fault on the server.")
    elif seat["rated"]:
        warning = gettext("Your match is still going on. Return, or lose %(cost)s rating points.")
        message = warning % {"cost": FLIGHT_PENALTY}
    else:
        message = gettext("Your match is still going on.")
    return seat | {"message": message}
