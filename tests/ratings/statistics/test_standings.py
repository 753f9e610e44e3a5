"""Places, the Top10 and the profile, as pages and in the API."""

import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.accounts.lifecycle import delete_account
from ratings.ledger import outbox, tasks
from ratings.ledger.standings import place_of, top_ten
from ratings.models import Player
from ratings.statistics.graph import rating_graph
from ratings.statistics.tasks import keep_periods


@pytest.fixture
def crowd(ayse, play):
    chance = random.Random(101)
    players = [ayse, *(Player.objects.create_user(f"oyuncu{number}") for number in range(24))]
    for _ in range(30):
        play(chance.sample(players, 4), totals=[chance.randrange(4) for _ in range(4)], hands=3)
    return players


def test_each_place_is_one_more_than_the_players_above(crowd):
    crowd[1].is_active = False
    crowd[1].save()
    delete_account(crowd[2])
    outbox.record_flight(match="left", hands=3, partners=False, private=False, player=crowd[3].pk)
    tasks.sweep()
    ranked = Player.objects.filter(is_active=True, matches_played__gt=0)
    for player in Player.objects.all():
        above = ranked.filter(rating__gt=player.rating).count()
        assert place_of(player) == (1 + above if player in ranked else None)
    best = top_ten()
    assert [player.rating for _, player in best] == sorted(p.rating for p in ranked)[::-1][:10]
    assert [place for place, _ in best] == [place_of(player) for _, player in best]


def test_the_top10_has_only_those_who_finished_a_rated_match(client, four, play):
    outbox.record_flight(match="left", hands=3, partners=False, private=False, player=four[2].pk)
    play([four[0], None, None, four[1]])
    assert [(row["place"], row["username"]) for row in client.get("/api/top10/").json()] == [
        (1, "Ayşe"),
        (2, "İbrahim"),
    ]


def test_the_viewer_sees_their_own_place_beneath(client, crowd):
    last = Player.objects.exclude(matches_played=0).order_by("rating").first()
    assert "own-place" not in client.get("/top10/").text
    client.force_login(last)
    best, beneath = client.get("/top10/").text.split("<tbody>")[1].split('id="own-place"')
    assert f">{last.username}<" not in best
    assert f">{place_of(last)}</span>" in beneath
    assert f">{last.username}<" in beneath


@pytest.mark.parametrize("spelling", ["ışık", "IŞIK", "Işik", "İŞİK"])
def test_a_player_is_found_by_any_spelling(client, four, play, spelling):
    play(four)
    assert client.get(f"/players/{spelling}/").context["player"] == four[2]
    assert client.get(f"/api/players/{spelling}/").json() == {
        "username": "ışık",
        "rating": 997,
        "place": 3,
        "matches_played": 1,
        "matches_won": 0,
        "fled_games": 0,
        "is_bot": False,
        "is_guest": False,
        "is_staff": False,
    }


def test_an_unknown_player(client, db):
    assert client.get("/players/kimse/").status_code == 404
    answer = client.get("/api/players/kimse/")
    assert (answer.status_code, answer.json()["code"]) == (404, "no_such_player")


def test_a_profile_lists_changes_newest_first_and_hides_private_codes(client, four, play):
    play(four, match="openmatch")
    play(four, totals=[9, 1, 2, 3], match="secretmatch", private=True, hands=7)
    for viewer in (None, four[1], four[0]):
        if viewer:
            client.force_login(viewer)
        page = client.get("/players/Ayşe/").text
        assert re.findall(r'points \w+">([+-]\d+)<', page) == ["-7", "+5"]
        assert "/matches/openmatch/" in page
        assert ("secretmatch" in page) == (viewer == four[0])


def test_the_graph_fits_its_box():
    graph = rating_graph([1000, 1005, 998])
    assert graph.levels == [1010, 1005, 1000, 995, 990]
    assert graph.points == ["0.0,50.0", "50.0,25.0", "100.0,60.0"]
    chance = random.Random(1)
    for spread in range(200):
        ratings = [chance.randint(-spread, spread) for _ in range(5)]
        levels = rating_graph(ratings).levels
        assert levels[-1] <= min(ratings) <= max(ratings) <= levels[0]


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("/players/Ayşe/", 11),
        ("/top10/", 5),
        ("/top10/?period=week", 8),
        ("/api/players/Ayşe/", 4),
        ("/api/players/oyuncu1/stats/", 8),
        ("/api/top10/", 3),
        ("/api/top10/?period=month", 5),
    ],
)
def test_pages_make_a_fixed_number_of_queries_and_none_reads_a_whole_table(
    client, crowd, path, count
):
    keep_periods()
    client.force_login(crowd[0])
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    assert len(queries) == count
    with connection.cursor() as cursor:
        for query in queries:
            for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall():
                if step.startswith("CORRELATED SCALAR SUBQUERY"):
                    continue  # Only a heading: its own steps follow.
                assert step.startswith("SEARCH") or step.endswith("INDEX standings"), query["sql"]
