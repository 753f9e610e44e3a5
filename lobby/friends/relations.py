"""How two players stand to each other."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from config.lib.locks import lock_until_commit
from lobby.friends.models import Tie


def lock_ties(*player_ids: int) -> None:
    """Until the commit, nobody befriends or blocks these players."""
    for player_id in sorted(player_ids):
        lock_until_commit(f"ties:{player_id}")


def between(a_id: int, b_id: int) -> QuerySet[Tie]:
    return Tie.objects.filter(Q(player=a_id, other=b_id) | Q(player=b_id, other=a_id))


def are_friends(a_id: int, b_id: int) -> bool:
    friends = between(a_id, b_id).filter(state=Tie.State.FRIEND)
    return friends.filter(player__is_active=True, other__is_active=True).exists()


def is_blocked(a_id: int, b_id: int) -> bool:
    """By either of them."""
    return between(a_id, b_id).filter(state=Tie.State.BLOCKED).exists()


def kept_apart_from(player_id: int) -> set[int]:
    """Those whom this player has blocked, and those who have blocked them."""
    blocks = Tie.objects.filter(Q(player=player_id) | Q(other=player_id), state=Tie.State.BLOCKED)
    return {one for pair in blocks.values_list("player", "other") for one in pair} - {player_id}


def kept_apart_among(player_ids: Collection[int]) -> dict[int, set[int]]:
    """`kept_apart_from` for each of a crowd, within that crowd and in one query."""
    blocks = Tie.objects.filter(player__in=player_ids, state=Tie.State.BLOCKED)
    apart: dict[int, set[int]] = {}
    for one, other in blocks.values_list("player", "other"):
        if other in player_ids:
            apart.setdefault(one, set()).add(other)
            apart.setdefault(other, set()).add(one)
    return apart


def relation(own: str | None, theirs: str | None) -> str:
    """What a player is told, given the states of both sides. It never shows the other's block."""
    if own in (Tie.State.FRIEND, Tie.State.BLOCKED):
        return str(own)
    if own == Tie.State.ASKED:
        return "outgoing"
    return "incoming" if theirs == Tie.State.ASKED else "none"


def relation_to(player_id: int, other_id: int) -> str:
    states = dict(between(player_id, other_id).values_list("player", "state"))
    return relation(states.get(player_id), states.get(other_id))
