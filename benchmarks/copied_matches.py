"""Copies of all the rows that some ended matches left, at other tables and among other players."""

import copy
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction

from game.models import CountedMatch, Match, PackedLog, Participant, new_code
from lobby.models import Table, Wait
from ratings.models import Conduct, Pairing, Player, RatingChange

MODELS = (Match, Table, Participant, PackedLog, CountedMatch, RatingChange, Conduct, Wait, Pairing)
_PLAYERS = ("player_id", "owner_id", "neighbour_id")
_WAITS_FROM = 1_700_000_000  # a time in the past


@transaction.atomic
def add_copies(played: int, copies: int) -> None:
    """Of the first matches, in turn. Each table gets its rows in the order that play would give."""
    samples = [_rows_of(match) for match in Match.objects.order_by("pk")[:played]]
    waits = list(Wait.objects.values("private", "outcome")[:4])
    last, everyone = (
        Match.objects.latest("pk").pk,
        list(Player.objects.values_list("pk", flat=True)),
    )
    chance, made = random.Random(last), defaultdict(list)
    for number in range(1, copies + 1):
        pk = last + number
        for row in _copied(samples[number % played], pk, chance.sample(everyone, 4)):
            made[type(row)].append(row)
        # Equal keys would flatter PostgreSQL's index, which stores them once.
        made[Wait] += (
            Wait(**wait, ended_at=_WAITS_FROM + pk, seconds=chance.randrange(300)) for wait in waits
        )
    for model in MODELS:
        # Two who meet again have their row already.
        model._default_manager.bulk_create(made[model], 500, ignore_conflicts=model is Pairing)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Match]):
            cursor.execute(statement)


def _rows_of(match: Match) -> list[Any]:
    rows: list[Any] = [match]
    for by_id in Table, Participant, PackedLog, CountedMatch:
        rows += by_id._default_manager.filter(match=match).order_by("pk")
    for by_code in RatingChange, Conduct:
        rows += by_code._default_manager.filter(match=match.code).order_by("pk")
    return rows


def _copied(rows: list[Any], pk: int, strangers: list[int]) -> Iterator[Any]:
    match, code = rows[0], new_code()
    seated = {row.player_id: strangers[row.seat] for row in rows if isinstance(row, Participant)}
    for row in map(copy.copy, rows):
        fields = vars(row)
        fields |= {name: seated[fields[name]] for name in _PLAYERS if fields.get(name)}
        fields |= {"match_id": pk} if "match_id" in fields else {}
        fields |= {name: code for name in ("match", "code") if name in fields}
        fields["id"] = pk if isinstance(row, Match) else None
        yield row
    for low, high in combinations(sorted(strangers), 2) if match.rated else ():
        yield Pairing(low_id=low, high_id=high, against=1, low_ahead=1)
