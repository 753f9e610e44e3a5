"""Telling a suspended player why and until when, once they have shown who they are."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext

from config.lib.refusal import Refusal
from config.lib.times import labelled
from ratings.accounts.models import Player, Suspension
from ratings.accounts.tokens import digest_of
from ratings.staff.telling import with_reason


class Terms(NamedTuple):
    player: Player
    reason: str = ""
    until: datetime | None = None

    @property
    def summary(self) -> str:
        if self.until:
            text = gettext("This account has been suspended until %(until)s.")
            return with_reason(text % {"until": labelled(self.until)}, self.reason)
        return with_reason(gettext("This account has been suspended for good."), self.reason)

    @property
    def message(self) -> str:
        if not settings.SITE_CONTACT:
            return self.summary
        appeal = gettext("To appeal: %(contact)s") % {"contact": settings.SITE_CONTACT}
        return f"{self.summary} · {appeal}"


class Suspended(Refusal):
    """It has the code that programs know for an ended log-in, and says more."""

    def __init__(self, code: str, terms: Terms) -> None:
        super().__init__(code)
        self.terms = terms

    @property
    def message(self) -> str:
        return self.terms.message


def terms_of(**which: object) -> Terms | None:
    """Of the player whom `which` selects, if they are suspended."""
    player = Player.objects.filter(is_active=False, is_deleted=False, **which).first()
    if player is None:
        return None
    row = Suspension.objects.filter(player=player).values_list("action__reason", "action__until")
    return Terms(player, *(row.first() or ()))


def terms_for_token(raw: str) -> Terms | None:
    return terms_of(tokens__digest=digest_of(raw))


def terms_for_session(session: SessionBase) -> Terms | None:
    """A suspension leaves the session in place, and so it still proves whose it is."""
    terms = terms_of(pk=session[SESSION_KEY]) if SESSION_KEY in session else None
    proof = session.get(HASH_SESSION_KEY, "")
    if terms and constant_time_compare(proof, terms.player.get_session_auth_hash()):
        return terms
    return None


def terms_for_request(request: HttpRequest) -> Terms | None:
    # A request that failed in an early middleware has no user.
    is_anonymous = hasattr(request, "user") and not request.user.is_authenticated
    return terms_for_session(request.session) if is_anonymous else None


def own_suspension(request: HttpRequest) -> dict[str, Callable[[], Terms | None]]:
    """A context processor. Only a page that shows the notice looks it up."""
    return {"own_suspension": partial(terms_for_request, request)}
