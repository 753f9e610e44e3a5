"""What every match leaves for good has no index to spare, and lacks none."""

from itertools import permutations

import pytest
from django.db import connection
from django.db.models import Q

from benchmarks.copied_matches import MODELS, add_copies
from game.fair_play.tasks import examine
from game.models import Participant
from game.packing import packer
from game.statistics.tasks import count_match
from lobby.models import Table, Wait
from ratings.models import Conduct, Pairing


def whole_indexes(table):
    with connection.cursor() as cursor:
        names = cursor.execute("SELECT name FROM pragma_index_list(%s) WHERE NOT partial", [table])
        return [
            cursor.execute("SELECT name FROM pragma_index_info(%s)", name).fetchall()
            for name in names.fetchall()
        ]


@pytest.mark.parametrize("model", MODELS)
def test_no_index_is_the_beginning_of_another(db, model):
    indexes = whole_indexes(model._meta.db_table)
    assert indexes
    assert not [one for one, other in permutations(indexes, 2) if other[: len(one)] == one]


@pytest.mark.parametrize(
    ("rows", "search"),
    [
        (Participant.objects.filter(match=1), "(match_id=?)"),
        (Conduct.objects.filter(player=1), "conduct_of_a_player"),
        (Pairing.objects.filter(Q(low=1) | Q(high=1)), "pairings_of_high"),
        (Pairing.objects.filter(high=1, won_together__gt=0), "partners_of_high"),
    ],
    ids=["participants", "conduct", "pairings", "partners"],
)
def test_rows_are_found_by_an_index(db, rows, search):
    assert search in rows.explain()


def test_the_benchmark_copies_every_row_of_a_match(finished):
    match = finished()
    Table.objects.create(match=match)
    Wait.objects.create(private=False, outcome="people", ended_at=1, seconds=1)
    for task in examine, count_match, packer.pack:
        task(match.pk)
    once = {model: model.objects.count() for model in MODELS}
    assert all(once.values())
    add_copies(played=1, copies=2)
    thrice = {model: 3 * count for model, count in once.items()} | {Pairing: 6}
    assert {model: model.objects.count() for model in MODELS} == thrice
