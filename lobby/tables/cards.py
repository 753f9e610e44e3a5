"""What anyone may know of a table, as the API, the lobby and the table's socket show it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from config.lib import site_time
from game.match.occasions import CONTESTS
from game.match.options import DEFAULTS, is_rated, may_be_rated
from game.storage.models import OPTION_COLUMNS, Match, Participant
from lobby.tables.countdown import NO_COUNTDOWN, Sitting, countdown_of
from lobby.tables.limits import SEATS, SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat, Table

Card = dict[str, Any]
_COLUMNS = ("status", *OPTION_COLUMNS, "rated", "parked_at", "occasion")
_FREE = {"state": "free", "name": None, "rating": None, "bot": None, "guest": False}


def cards_of(tables: QuerySet[Table]) -> dict[int, Card]:
    """By primary key and in the order given. Two queries, and no model is built."""
    columns = [f"match__{column}" for column in ("more_options", *_COLUMNS)]
    own = ("owner", "maker__username", "min_rating", "version", "match__warm_up_of")
    rows = tables.values_list("pk", "match__code", *own, *columns)
    cards, owners = {}, {}
    for pk, code, owner, maker, min_rating, version, warms_up, more_options, *values in rows:
        owners[pk] = owner
        match = dict(zip(_COLUMNS, values, strict=True))
        is_parked = bool(match.pop("parked_at")) and match["status"] == Match.Status.RUNNING
        cards[pk] = {
            "id": code,
            **DEFAULTS,
            **more_options,
            **match,
            "parked": is_parked,
            "min_rating": min_rating,
            "version": version,
            "owner": None,
            "maker": maker,
            "free": len(SEATS),
            "idle": [],
            **NO_COUNTDOWN,
            "seats": [_FREE] * len(SEATS),
        }
        cards[pk]["may_be_rated"] = may_be_rated(cards[pk])
        if warms_up and match["status"] == Match.Status.RUNNING:
            # In no list, so it may cost a query. Its player's one `Seat` is where they wait.
            for *_, occupant in _occupants(Seat.objects.filter(player=warms_up)):
                cards[pk]["seats"][0], cards[pk]["free"] = occupant, len(SEATS) - 1
    idle_before = site_time.now() - SHOWN_IDLE_SECONDS
    seats = Seat.objects.filter(table__in=list(cards))
    sittings: dict[int, list[Sitting]] = {pk: [] for pk in cards}
    for pk, sitting, player, seen_at, occupant in _occupants(seats):
        card, number = cards[pk], sitting.number
        sittings[pk].append(sitting)
        card["seats"][number] = occupant
        if not (card["open_bots"] and occupant["state"] == "bot"):
            card["free"] -= 1
        if player is not None and player == owners[pk]:
            card["owner"] = number
        if player is not None and card["status"] == Match.Status.WAITING and seen_at < idle_before:
            card["idle"] = sorted([*card["idle"], number])
    _show_contestants(cards)
    for pk, card in cards.items():
        if card["status"] == Match.Status.WAITING:
            card["rated"] = card["may_be_rated"] and is_rated(s["bot"] for s in card["seats"])
            card |= countdown_of(card, sittings[pk])
        elif (
            card["status"] != Match.Status.RUNNING or card["parked"] or card["occasion"] in CONTESTS
        ):
            card["free"] = 0
    return cards


def card_of(pk: int) -> Card | None:
    return cards_of(Table.objects.filter(pk=pk)).get(pk)


def _show_contestants(cards: dict[int, Card]) -> None:
    """They may play without a `Seat`. No list has their tables, so this may cost a query."""
    running = (pk for pk, card in cards.items() if card["status"] == Match.Status.RUNNING)
    contests = [pk for pk in running if cards[pk]["occasion"] in CONTESTS]
    if not contests:
        return
    for one in Participant.objects.filter(match__in=contests, left=False).select_related("player"):
        person = one.player
        occupant = {**_FREE, "state": "taken", "name": person.username, "rating": person.rating}
        cards[one.match_id]["seats"][one.seat] = _marked(occupant, person.is_guest, person.is_staff)


def _marked(occupant: dict[str, Any], is_guest: bool, is_staff: bool) -> dict[str, Any]:
    if is_guest:
        occupant |= {"guest": True, "rating": None}
    if is_staff:
        occupant["staff"] = True
    return occupant


def _occupants(
    seats: QuerySet[Seat],
) -> Iterable[tuple[int, Sitting, int | None, float, dict[str, Any]]]:
    person = ("player", "player__username", "player__rating", "player__is_bot")
    guest = Coalesce("player__is_guest", "held_for__is_guest")
    staff = Coalesce("player__is_staff", "held_for__is_staff")
    columns = ("table", "seen_at", "bot", "held_for__username", *person)
    rows = seats.values_list(*columns, guest, staff, *Sitting._fields)
    for table, seen_at, level, held_for, player, name, rating, is_bot, *rest in rows:
        is_guest, is_staff, *sitting = rest
        if player is not None:
            bot = "account" if is_bot else None
            occupant = {
                "state": "taken",
                "name": name,
                "rating": rating,
                "bot": bot,
                "guest": False,
            }
        elif level:
            occupant = {**_FREE, "state": "bot", "bot": level}
        else:
            occupant = {**_FREE, "state": "held", "name": held_for}
        yield table, Sitting(*sitting), player, seen_at, _marked(occupant, is_guest, is_staff)
