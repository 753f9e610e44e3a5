"""What the lobby refuses, and why. A match's own refusals are in game.refusals."""

from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from rest_framework.exceptions import APIException

REASONS: dict[str, tuple[int, str]] = {
    "no_such_table": (404, _("There is no such table.")),
    "not_owner": (403, _("Only the table's owner can do that.")),
    "seated_elsewhere": (409, _("You already have a seat at another table. Leave it first.")),
    "table_full": (409, _("All four seats at this table are taken.")),
    "seat_held": (409, _("That seat is being kept for a player of the last match.")),
    "seat_empty": (409, _("Nobody has that seat.")),
    "seats_free": (409, _("All four seats must be filled before the start.")),
    "own_seat": (409, _("That is your own seat. Leave the table instead.")),
    "removed": (403, _("The owner has removed you from this table.")),
    "rating_too_low": (403, _("This table asks for a rating of at least %(rating)s.")),
    "too_many_tables": (429, _("You have opened too many tables. Wait a minute.")),
    "match_not_over": (409, _("A rematch can be asked for once the match is over.")),
    "not_in_match": (403, _("Only those who finished this match can ask for a rematch.")),
    "chat_needs_account": (403, _("Log in to use the chat.")),
    "chat_empty": (400, _("Write something first.")),
    "chat_too_long": (400, _("A chat message may have %(limit)s characters at most.")),
    "chat_too_fast": (429, _("You are writing too fast. Wait a few seconds.")),
    "no_such_phrase": (400, _("There is no such set phrase.")),
    "silenced": (403, _("Staff have barred you from the chat until %(until)s.")),
    "no_such_line": (404, _("That message is no longer there.")),
    "no_such_player": (404, _("There is no such player.")),
    "yourself": (409, _("You cannot mute or report yourself.")),
    "too_many_reports": (429, _("You have made too many reports today.")),
}


class LobbyRefusal(APIException):
    """A request that changed nothing. `message` stays lazy for a socket's own language."""

    def __init__(self, code: str, **details: object) -> None:
        self.code = code
        self.status_code, reason = REASONS[code]
        self.message = lazy(lambda: gettext(reason) % details, str)()
        super().__init__(self.message, code)
