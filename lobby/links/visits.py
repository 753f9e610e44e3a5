"""Telling a maker who is away that someone has come to their table."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from config.lib import rates, site_time
from config.lib.refusal import Refusal
from lobby.friends.relations import is_blocked
from lobby.links.limits import VISITS, VISITS_BY_ONE
from lobby.notices.changes import drop, notify
from lobby.notices.kinds import add_kind
from lobby.notices.models import Notice
from lobby.notices.signals import alerted
from lobby.tables.limits import SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat, Table
from ratings.accounts.models import Player

KIND = "joined"
add_kind(KIND, gettext_noop("%(by)s has sat down at your table."))


def tell_of(table: Table, visitor: Player) -> None:
    maker = table.maker_id
    if maker is None or not table.is_waiting or _is_maker_there(table):
        return
    if is_blocked(maker, visitor.pk):
        return
    with suppress(Refusal):
        rates.spend(f"visits.{table.match.code}.{visitor.pk}", VISITS_BY_ONE)
        rates.spend(f"visits.{table.match.code}", VISITS)
        facts = {"table": table.match.code, "by": visitor.username}
        forget(table)
        notify(maker, KIND, **facts)
        alerted.send(Table, player_ids=[maker], kind=KIND, facts=facts)


def forget_if_over(table: Table) -> None:
    """It matters while the table waits, with its visitor and without its maker."""
    for facts in _notices(table).values_list("facts", flat=True):
        is_awaited = table.is_waiting and table.seats.filter(player__username=facts["by"]).exists()
        if not is_awaited or _is_maker_there(table):
            forget(table)


def forget(table: Table) -> None:
    if table.maker_id:
        drop(table.maker_id, kind=KIND, facts__table=table.match.code)


def _notices(table: Table) -> QuerySet[Notice]:
    return Notice.objects.filter(player=table.maker_id, kind=KIND, facts__table=table.match.code)


def _is_maker_there(table: Table) -> bool:
    lately = site_time.now() - SHOWN_IDLE_SECONDS
    return Seat.objects.filter(table=table, player=table.maker_id, seen_at__gte=lately).exists()
