"""The kinds of alert: their words, how long they last, and where a tap leads."""

import secrets
from collections.abc import Collection
from typing import NamedTuple, NotRequired, TypedDict

from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib import site_time
from game.storage.models import Match
from lobby.notices.reading import Facts, Standing, standings_of
from lobby.tables.limits import HOLD_SECONDS, IDLE_SECONDS, SEATS
from lobby.tables.models import Seat


class Alert(TypedDict):
    """A dict, since it goes through the broker as JSON."""

    id: str
    at: float
    kind: str
    table: str
    by: str
    # Of one that is about a page of its own, such as a tournament's.
    path: NotRequired[str]
    name: NotRequired[str]


class Kind(NamedTuple):
    title: str
    body: str
    seconds: float
    # The pages that show it themselves, by how their paths begin.
    shown_at: str = "/"
    urgency: str = "high"


KINDS = {
    "joined": Kind(
        _("%(by)s came to your table"),
        _("Come and join them."),
        IDLE_SECONDS,
    ),
    "filled": Kind(
        _("Your table is full"),
        _("Come back, so that the match can start."),
        IDLE_SECONDS,
        shown_at="/tables/",
    ),
    "started": Kind(
        _("Your match has started"),
        _("The tiles are dealt. Come to the table."),
        IDLE_SECONDS,
    ),
    "invited": Kind(
        _("%(by)s invites you to a table"),
        _("Open the table to join the game."),
        IDLE_SECONDS,
    ),
    "rematch": Kind(_("%(by)s wants a rematch"), _("Your seat is kept for you."), HOLD_SECONDS),
    "tournament": Kind(
        _("“%(name)s” starts soon"),
        _("Open it, and you will be taken to your table."),
        IDLE_SECONDS,
    ),
    "club_call": Kind(_("%(name)s: %(by)s is in"), _("Who's coming?"), 30 * 60),
    "friend_request": Kind(
        _("%(by)s wants to be your friend"),
        _("You can answer on your friends page."),
        24 * 3600,
        urgency="low",
    ),
}


def new_alert(kind: str, facts: Facts) -> Alert:
    table, by = facts.get("table") or "", facts.get("by") or ""
    alert = Alert(id=secrets.token_hex(8), at=site_time.now(), kind=kind, table=table, by=by)
    if "path" in facts:
        alert["path"], alert["name"] = facts["path"], facts["name"]
    return alert


def subject_of(alert: Alert) -> str:
    """A later alert about the same subject takes the place of an earlier one."""
    return alert.get("path") or alert["table"] or alert["kind"]


def seconds_left(alert: Alert) -> int:
    return max(0, int(KINDS[alert["kind"]].seconds - max(0, site_time.now() - alert["at"])))


def still_concerned(alert: Alert, players: Collection[int]) -> set[int]:
    """Those who would find the news if they opened a page now."""
    kind, code = alert["kind"], alert["table"]
    taken = Seat.objects.filter(table__match__code=code, held_for=None)
    is_full = kind in ("joined", "filled") and taken.count() == len(SEATS)

    def is_concerned(standing: Standing) -> bool:
        seat = standing.seat
        if is_full and seat and seat["table"] == code:
            # Of the one who came last, they hear only that the table is full.
            return kind == "filled" and seat["status"] == Match.Status.WAITING
        about = "path" if "path" in alert else "table" if code else "by"
        facts = {"kind": kind, about: alert.get(about)}
        return any(facts.items() <= notice.items() for notice in standing.notices)

    return {player for player, standing in standings_of(players).items() if is_concerned(standing)}


def worded(alert: Alert, language: str) -> dict[str, str]:
    """What the service worker shows."""
    kind, table = KINDS[alert["kind"]], alert["table"] and f"/tables/{alert['table']}/"
    with translation.override(language):
        title, body = gettext(kind.title) % alert, gettext(kind.body)
    return {
        "id": alert["id"],
        "kind": alert["kind"],
        "title": title,
        "body": body,
        "lang": language,
        "tag": subject_of(alert),
        "url": alert.get("path") or table or "/friends/",
    }
