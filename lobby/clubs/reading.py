"""What the API and the pages show of clubs, to one viewer."""

from itertools import islice
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from game.storage.models import Match
from lobby.clubs import limits
from lobby.clubs.access import role_of
from lobby.clubs.joining import is_asking
from lobby.clubs.models import Club, Membership, Role
from lobby.clubs.names import search_key
from lobby.clubs.tables import live_tables
from lobby.directory.presence import online_among
from lobby.friends.relations import kept_apart_from
from lobby.tables.cards import cards_of
from lobby.tables.models import Seat
from ratings.accounts.models import Player
from ratings.accounts.names import alphabetical

Entry = dict[str, Any]


def clubs_for(viewer_id: int | None, search: str = "") -> dict[str, list[Entry]]:
    """Their own, and the largest of the other listed ones that have `search` in their names."""
    own = Membership.objects.filter(player=viewer_id or 0).values("club")
    listed = Club.objects.filter(is_listed=True).exclude(pk__in=own)
    return {
        "mine": _summaries(Club.objects.filter(pk__in=own)),
        "listed": _summaries(listed, search),
    }


def _summaries(clubs: QuerySet[Club], search: str = "") -> list[Entry]:
    largest = clubs.annotate(size=Count("memberships")).order_by("-size", "pk")
    rows, sought = largest.values_list("code", "name", "size"), search_key(search)
    found = (
        {"id": code, "name": name, "size": size}
        for code, name, size in (rows if sought else rows[: limits.LISTED_SHOWN])
        if sought in search_key(name)
    )
    return list(islice(found, limits.LISTED_SHOWN))


def only_club_of(player_id: int) -> Entry | None:
    """If they have exactly one: its `id`, and how many others are `waiting`. One query."""
    seats = Seat.objects.filter(
        table__club=OuterRef("club"),
        table__match__status=Match.Status.WAITING,
        player__isnull=False,
    ).exclude(player=player_id)
    count = seats.values("table__club").annotate(count=Count("pk")).values("count")
    own = Membership.objects.filter(player=player_id).annotate(waiting=Subquery(count))
    rows = list(own.values_list("club__code", "waiting")[:2])
    return {"id": rows[0][0], "waiting": rows[0][1] or 0} if len(rows) == 1 else None


def state_of(club: Club, viewer_id: int | None) -> Entry:
    """For someone who may see the club. Its key, and who is online, are for members."""
    own = club.memberships.filter(player=viewer_id or 0).first()
    is_leader = own is not None and own.role != Role.MEMBER
    asking = club.applicants.filter(is_asking=True, player__is_active=True).order_by("pk")
    return {
        "id": club.code,
        "name": club.name,
        "listed": club.is_listed,
        "needs_admission": club.needs_admission,
        "options": club.table_options._replace(private=True).by_name(),
        "role": standing_in(club, viewer_id),
        "key": club.key if own else None,
        "wants_calls": own is not None and own.wants_calls,
        "members": _members(club, own),
        "requests": [
            _person(one.player) | {"was_refused": one.was_refused}
            for one in (asking.select_related("player") if is_leader else ())
        ],
        "tables": list(cards_of(live_tables(club)).values()),
    }


def standing_in(club: Club, player_id: int | None) -> str:
    return role_of(club, player_id) or ("asking" if is_asking(club, player_id) else "none")


def _members(club: Club, viewer: Membership | None) -> list[Entry]:
    members = list(club.memberships.select_related("player"))
    status = {}
    if viewer:
        shown = {one.player_id for one in members} - kept_apart_from(viewer.player_id)
        status = dict.fromkeys(online_among(shown) | {viewer.player_id}, "online")
    seats = Seat.objects.filter(table__club=club, player__isnull=False)
    for player, stage in seats.values_list("player", "table__match__status"):
        status[player] = "waiting" if stage == Match.Status.WAITING else "playing"
    return [
        _person(one.player) | {"role": one.role, "status": status.get(one.player_id, "away")}
        for one in sorted(members, key=lambda one: alphabetical(one.player.username))
    ]


def _person(player: Player) -> Entry:
    return {"username": player.username, "guest": player.is_guest}
