"""Giving a refusal's code its words, and the words of those that any subject can meet."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib import refusal
from config.lib.refusal import Details


class Why(NamedTuple):
    text: str
    status: int = 409
    closing_code: int = 4500  # which tells a client to try again


Reasons = dict[str, Why | str]


def declare(reasons: Reasons, prepare: Callable[[Details], Details] = dict) -> None:
    """`prepare` turns a refusal's details into the words that fill its text."""

    def words(text: str, details: Details) -> str:
        return gettext(text) % prepare(details)

    for code, why in reasons.items():
        if code in refusal.REASONS:
            raise ImproperlyConfigured(f"the refusal {code} is declared twice")
        text, status, closing_code = Why(why) if isinstance(why, str) else why
        refusal.REASONS[code] = refusal.Reason(partial(words, text), status, closing_code, text)


REASONS: Reasons = {
    "malformed": _("The field “%(field)s” is missing or not valid."),
    "not_stored": _("The server could not save that. Try again."),
    "not_json": _("A message must be a JSON object in a text frame."),
    "too_large": _("A message may have %(limit)s bytes at most."),
    "too_deep": _("A message may be nested %(limit)s levels deep at most."),
    "too_fast": Why(_("You are sending messages too fast. Slow down."), closing_code=4429),
    "too_many_sockets": Why(
        _("You have too many connections open. Close a tab."), closing_code=4429
    ),
    "logged_out": Why(_("You are no longer logged in."), closing_code=4401),
    "bad_token": Why(_("This token is not valid."), closing_code=4401),
    "server_error": _("Something went wrong on the server. Try again."),
}
declare(REASONS)
