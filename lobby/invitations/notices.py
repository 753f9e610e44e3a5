"""What an invitation's notice says of its table."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext

from game.match.options import ONE_HAND
from game.match.presets import differences
from game.wording.rule_words import summary
from lobby.invitations.models import standing
from lobby.notices.reading import Facts
from lobby.tables.cards import Card, cards_of
from lobby.tables.models import Table
from lobby.tables.pairing import across


def invitations_of(players: Collection[int]) -> Iterator[tuple[int, Facts]]:
    """One for each table that has room for them, in the name of the first who asked."""
    theirs = standing().filter(invited__in=players).order_by("pk")
    rows = theirs.values_list("invited", "table", "invited__username", "sender__username", "seat")
    cards = cards_of(Table.objects.filter(pk__in={row[1] for row in rows})) if rows else {}
    told = set()
    for player, table, name, by, seat in rows:
        card = cards.get(table)
        if card and (player, table) not in told and _has_room(card, name):
            told.add((player, table))
            facts = {
                "partner": seat is not None and _would_face(card, seat, name, by),
                "rated": card["rated"],
                "auto_start": card["auto_start"],
                "deserted": all(one["state"] != "taken" for one in card["seats"]),
            }
            if found := differences(card):
                facts["house_rules"] = list(found)
            if card["hands"] == ONE_HAND:
                facts["one_hand"] = True
            yield player, {"kind": "invited", "table": card["id"], "by": by, **facts}


def words_of(notice: Facts) -> str:
    if notice["deserted"]:
        who = gettext("%(by)s invited you, but is away from the table just now.")
    elif notice["partner"]:
        who = gettext("%(by)s invites you to play as partners.")
    else:
        who = gettext("%(by)s invites you to a table.")
    terms = gettext("It is rated.") if notice["rated"] else gettext("It is unrated.")
    start = [gettext("It starts when full.")] if notice["auto_start"] else []
    length = [gettext("Just one hand.")] if notice.get("one_hand") else []
    rules = summary(dict.fromkeys(notice.get("house_rules", ()), True))
    return " ".join([who % notice, *([f"{rules}."] if rules else []), *length, terms, *start])


def _has_room(card: Card, name: str) -> bool:
    return bool(card["free"]) or any(seat["name"] == name for seat in card["seats"])


def _would_face(card: Card, number: int, name: str, by: str) -> bool:
    own, facing = card["seats"][number], card["seats"][across(number)]
    is_theirs = own["state"] == "free" or own["name"] == name
    return bool(card["partners"] and is_theirs and facing["name"] == by)
