"""Which of the listed tables would refuse a player. Only this is worked out for each watcher."""

from collections.abc import Iterable

from lobby.tables.cards import Card
from lobby.tables.models import Table
from lobby.tables.welcome import Door, Newcomer, doors_of
from ratings.accounts.models import Player


def guarded_doors(cards: Iterable[Card]) -> dict[str, Door]:
    """Of the tables that have a free seat, but not for everyone."""
    codes = [card["id"] for card in cards if card["free"]]
    doors = doors_of(Table.objects.filter(match__code__in=codes))
    return {code: door for code, door in doors.items() if not door.is_open_to_all}


def barred(
    newcomer: Newcomer | Player, doors: dict[str, Door], shown: Iterable[str]
) -> dict[str, str]:
    """Each refusal's code, by the table's id."""
    answers = ((code, doors[code].refusal(newcomer)) for code in shown if code in doors)
    return {code: refusal.code for code, refusal in answers if refusal}
