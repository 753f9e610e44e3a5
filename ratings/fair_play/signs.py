"""Patterns in a player's last 30 days that prove nothing alone. They never move a point."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum

from ratings.fair_play.models import Conduct
from ratings.fair_play.throwing import WINDOW

# A circle: accounts with at least this share of their matches at the player's tables.
DEVOTION = 0.9
CIRCLE_MATCHES = 5
# Net gains, in standard deviations of luck. It takes seven straight wins.
ONE_SIDED = 2.6

# The share of a weak but honest neighbour's discards that is taken: see docs/fair-play.md.
HONEST_SHARE = 0.2
# By how many standard deviations a feeder's count must pass that.
FEEDING = 3
FEEDING_MATCHES = 3

_Rows = QuerySet[Conduct]


class Sign(NamedTuple):
    facts: dict[str, Any]  # its `kind`, its `accounts`, and the numbers that its words need
    evidence: list[Conduct]


def signs_of(latest: Conduct) -> list[Sign]:
    recent = Conduct.objects.filter(ended_at__range=(latest.ended_at - WINDOW, latest.ended_at))
    own = list(recent.filter(player=latest.player_id))
    others = recent.filter(match__in=recent.filter(player=latest.player_id).values("match"))
    others = others.exclude(player=latest.player_id)
    return [*_circle(own, others, recent), *_feeding(own, others)]


def _circle(own: list[Conduct], others: _Rows, recent: _Rows) -> Iterator[Sign]:
    """Gains that come mostly from a few accounts who play nobody else."""
    met = others.values("player").annotate(times=Count("pk")).filter(times__gte=CIRCLE_MATCHES)
    regulars = {row["player"]: row["times"] for row in met}
    played = recent.filter(player__in=regulars).values_list("player").annotate(Count("pk"))
    circle = {player for player, count in played if regulars[player] >= DEVOTION * count}
    sides = {row.match: row.side for row in own}
    members = others.filter(player__in=circle).values_list("match", "side")
    opponents = Counter(match for match, side in members if side != sides[match])
    among = [row for row in own if opponents[row.match] >= 2]
    net, luck = sum(row.points for row in among), sum(row.points**2 for row in among) ** 0.5
    gained, in_all = (sum(max(0, row.points) for row in rows) for rows in (among, own))
    if net > ONE_SIDED * luck and 2 * gained > in_all:
        facts = {"gained": gained, "in_all": in_all, "matches": len(among)}
        yield Sign({"kind": "circle", "accounts": sorted(circle), **facts}, among)


def _feeding(own: list[Conduct], others: _Rows) -> Iterator[Sign]:
    """A neighbour who keeps throwing just the tile that this player can use."""
    towards = others.filter(neighbour=own[0].player_id)
    sums = towards.values("player").annotate(Sum("discards"), Sum("taken"), times=Count("pk"))
    for row in sums.filter(times__gte=FEEDING_MATCHES):
        discards, taken = row["discards__sum"], row["taken__sum"]
        honest = HONEST_SHARE * discards
        if taken > honest + FEEDING * (honest * (1 - HONEST_SHARE)) ** 0.5:
            matches = set(towards.filter(player=row["player"]).values_list("match", flat=True))
            facts = {"discards": discards, "taken": taken, "matches": len(matches)}
            evidence = [conduct for conduct in own if conduct.match in matches]
            yield Sign({"kind": "feeding", "accounts": [row["player"]], **facts}, evidence)
