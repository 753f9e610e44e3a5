"""A private table waits for a day although nobody is there. Each of these takes it locked."""

from config.lib import site_time
from game.match.occasions import CLUB
from lobby.tables.limits import LASTING_SECONDS
from lobby.tables.models import Table
from lobby.tables.signals import began_lasting
from ratings.accounts.models import Player


def begin(table: Table) -> None:
    """Starts a private table's day, once, with its owner as its maker."""
    may_last = table.match.private and table.match.occasion != CLUB  # A club has its own link.
    if may_last and table.is_waiting and table.lasts_until is None:
        table.maker_id, table.lasts_until = table.owner_id, site_time.now() + LASTING_SECONDS
        table.save(update_fields=["maker", "lasts_until"])
        began_lasting.send(Table, table=table)


def lasts(table: Table) -> bool:
    return table.lasts_until is not None and table.lasts_until > site_time.now()


def hand_over(table: Table, newcomer: Player) -> None:
    """The first to come to an empty table owns it, until its maker comes."""
    is_theirs = table.owner_id is None or table.maker_id == newcomer.pk
    if is_theirs and table.is_waiting and table.lasts_until is not None:
        table.owner = newcomer
        table.save(update_fields=["owner"])
