"""Makes notices of invitations, and keeps them in step with tables, blocks and accounts."""

from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from lobby.friends.signals import blocked
from lobby.invitations import changes
from lobby.invitations.models import Invitation, standing
from lobby.invitations.notices import invitations_of, words_of
from lobby.notices.changes import drop, refresh
from lobby.notices.kinds import add_kind
from lobby.tables.models import Seat, Table
from lobby.tables.signals import (
    declined,
    deserted,
    hold_cleared,
    sat_down,
    seat_sought,
    table_changed,
)
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting, exporting, renamed, suspension_changed

State = Invitation.State


add_kind("invited", words_of, invitations_of)
add_kind("declined", gettext_noop("%(by)s declined your invitation."))


def _refresh_invited(**which: Any) -> None:
    refresh(Invitation.objects.filter(state=State.OPEN, **which).values_list("invited", flat=True))


@receiver(table_changed)
def refresh_invited(table: Table, **_: Any) -> None:
    _refresh_invited(table=table)


@receiver([suspension_changed, renamed])
def refresh_invited_by(player: Player, **_: Any) -> None:
    _refresh_invited(sender=player)


@receiver(seat_sought)
def recall_seat(table: Table, player: Player, **_: Any) -> int | None:
    """After its hold has lapsed, a partner still gets the seat that was meant for them."""
    theirs = standing().filter(table=table, invited=player).exclude(seat=None)
    return theirs.order_by("pk").values_list("seat", flat=True).last()


@receiver(sat_down)
def accept(table_id: int, player_ids: list[int], **_: Any) -> None:
    changes.close(Invitation.objects.filter(table=table_id, invited__in=player_ids), State.ACCEPTED)
    drop(*player_ids, kind="declined")


@receiver(deserted)
def end_at_deserted(table: Table, sleeper: int | None, **_: Any) -> None:
    """A maker whose phone has only gone to sleep is alerted when someone sits, and comes back."""
    ending = Invitation.objects.filter(table=table)
    if sleeper and sleeper == table.maker_id:
        ending = ending.exclude(sender=sleeper)
    changes.close(ending, State.WITHDRAWN)


@receiver(sat_down)
def end_on_sitting_elsewhere(player_ids: list[int], **_: Any) -> None:
    """Those that `end_at_deserted` has spared."""
    attended = Seat.objects.filter(table=OuterRef("table"), player__isnull=False)
    theirs = Invitation.objects.filter(~Exists(attended), sender__in=player_ids)
    changes.close(theirs, State.WITHDRAWN)


@receiver(declined)
def decline(table: Table, player_id: int, **_: Any) -> None:
    changes.decline(table, player_id)


@receiver(hold_cleared)
def withdraw(table: Table, player_id: int, **_: Any) -> None:
    changes.close(Invitation.objects.filter(table=table, invited=player_id), State.WITHDRAWN)


@receiver(blocked)
def end_on_block(player_id: int, other_id: int, **_: Any) -> None:
    changes.end_between(player_id, other_id)


@receiver(deleting)
def forget_invitations(player: Player, **_: Any) -> None:
    """Their holds went with their seats."""
    _refresh_invited(sender=player)
    Invitation.objects.filter(Q(sender=player) | Q(invited=player)).delete()


@receiver(exporting)
def export_invitations(player: Player, **_: Any) -> dict[str, Any]:
    theirs = Invitation.objects.filter(Q(sender=player) | Q(invited=player)).order_by("pk")
    columns = {
        "from": "sender__username",
        "to": "invited__username",
        "table": "table__match__code",
        "state": "state",
        "sent_at": "sent_at",
    }
    rows = theirs.values_list(*columns.values())
    return {"invitations": [dict(zip(columns, row, strict=True)) for row in rows]}
