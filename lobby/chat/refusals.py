"""Why the chat refuses something."""

from django.utils.translation import gettext_noop as _

from config.lib.reasons import Reasons, Why, declare

REASONS: Reasons = {
    "chat_needs_account": Why(_("Log in to use the chat."), 403),
    "phrases_only": Why(_("Guests can write their own words only at private tables."), 403),
    "chat_empty": Why(_("Write something first."), 400),
    "chat_too_long": Why(_("A chat message may have %(limit)s characters at most."), 400),
    "chat_too_fast": Why(_("You are writing too fast. Wait a few seconds."), 429),
    "no_such_phrase": Why(_("There is no such set phrase."), 400),
    "silenced": Why(_("Staff have barred you from the chat until %(until)s."), 403),
    "no_such_line": Why(_("That message is no longer there."), 404),
    "no_such_player": Why(_("There is no such player."), 404),
    "yourself": _("You cannot mute or report yourself."),
    "too_many_reports": Why(_("You have made too many reports today."), 429),
}
declare(REASONS)
