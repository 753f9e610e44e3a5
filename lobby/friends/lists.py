"""A player's friends, requests, blocks and recent opponents, in a fixed number of queries."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q

from game.storage.models import Match, Participant
from lobby.directory.presence import online_among
from lobby.friends import limits
from lobby.friends.models import Tie
from lobby.friends.relations import relation
from lobby.tables.limits import SEATS
from lobby.tables.models import Seat
from ratings.accounts.models import Player
from ratings.accounts.names import alphabetical

Entry = dict[str, Any]
_LISTS = {"friend": "friends", "incoming": "incoming", "outgoing": "outgoing", "blocked": "blocked"}


def relations_of(player_id: int) -> dict[int, str]:
    own = dict(Tie.objects.filter(player=player_id).values_list("other", "state"))
    asking = Tie.objects.filter(other=player_id, state=Tie.State.ASKED)
    theirs = dict(asking.values_list("player", "state"))
    return {other: relation(own.get(other), theirs.get(other)) for other in own | theirs}


def lists_of(player_id: int) -> dict[str, list[Entry]]:
    relations, recent = relations_of(player_id), _recent_opponents(player_id)
    people = _people({*relations, *recent})
    doing = doing_of([pk for pk in people if relations.get(pk) == "friend"])
    lists: dict[str, list[Entry]] = {name: [] for name in _LISTS.values()}
    for pk, person in people.items():
        if name := _LISTS.get(relations.get(pk, "")):
            lists[name].append(person | doing.get(pk, {}))
    lists["friends"].sort(key=lambda friend: friend["status"] == "offline")
    lists["recent"] = [
        people[pk] | {"relation": relations.get(pk, "none")}
        for pk in recent
        if pk in people and relations.get(pk) != "blocked"
    ][: limits.RECENT_PLAYERS]
    return lists


def _people(ids: Collection[int]) -> dict[int, Entry]:
    """In the order of their names."""
    active = Player.objects.filter(pk__in=ids, is_active=True)
    rows = active.values_list("pk", "username", "rating", "is_guest")
    return {
        pk: {"username": name, "rating": rating, "guest": is_guest}
        for pk, name, rating, is_guest in sorted(rows, key=lambda row: alphabetical(row[1]))
    }


def doing_of(friends: list[int]) -> dict[int, Entry]:
    """Nothing of a private table is read but its stage."""
    online = online_among(friends)
    doing: dict[int, Entry] = {
        pk: {
            "online": pk in online,
            "status": "online" if pk in online else "offline",
            "table": None,
            "free": 0,
        }
        for pk in friends
    }
    seats = Seat.objects.filter(player__in=friends)
    for pk, status in seats.values_list("player", "table__match__status"):
        doing[pk]["status"] = "waiting" if status == Match.Status.WAITING else "playing"
    public = seats.filter(table__match__private=False).annotate(taken=Count("table__seats"))
    for pk, code, taken in public.values_list("player", "table__match__code", "taken"):
        doing[pk] |= {"table": code, "free": len(SEATS) - taken}
    return doing


def _recent_opponents(player_id: int) -> list[int]:
    """The latest first, partners too. A warm-up has no other person, so it never counts."""
    others = Participant.objects.exclude(Q(player=player_id) | Q(player__is_bot=True))
    had_company = Exists(others.filter(match=OuterRef("match")))
    own = Participant.objects.filter(had_company, player=player_id)
    latest = own.order_by("-pk").values_list("match", flat=True)[: limits.RECENT_MATCHES]
    order = {match: place for place, match in enumerate(latest)}
    met = others.filter(match__in=order).order_by("seat").values_list("match", "player")
    return list(dict.fromkeys(pk for _, pk in sorted(met, key=lambda row: order[row[0]])))
