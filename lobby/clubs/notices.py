"""What a club tells its members and applicants. A player has one notice of a kind for a club."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_noop as _

from lobby.clubs.models import Club
from lobby.notices.changes import refresh
from lobby.notices.kinds import add_kind
from lobby.notices.models import Notice

KINDS = "club_call", "club_request", "club_admitted", "club_owned"
CALL, REQUEST, ADMITTED, OWNED = KINDS
REMOVED = "club_removed"  # The `why` of a lost seat.

add_kind(CALL, _("%(name)s: %(by)s is in. Who's coming?"))
add_kind(REQUEST, _("%(name)s: %(by)s asks to join."))
add_kind(ADMITTED, _("%(name)s: you are now a member."))
add_kind(OWNED, _("%(name)s: the club is now yours."))
add_kind(REMOVED, _("You were removed from the club, and so lost your seat at its table."))


def tell(club: Club, player_ids: Iterable[int], kind: str, **more: Any) -> dict[str, Any]:
    """Returns the notice's facts."""
    players = list(player_ids)
    facts = {"club": club.code, "name": club.name, "path": club.get_absolute_url(), **more}
    untell(club, player__in=players, kind=kind)
    Notice.objects.bulk_create(Notice(player_id=pk, kind=kind, facts=facts) for pk in players)
    refresh(players)
    return facts


def untell(club: Club, **which: Any) -> None:
    notices = Notice.objects.filter(kind__in=KINDS, facts__club=club.code, **which)
    if players := list(notices.values_list("player", flat=True)):
        notices.delete()
        refresh(players)
