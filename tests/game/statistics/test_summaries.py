"""A match's summary, and a player's matches, in the API."""

import re

import pytest

from game import services
from game.live import parking
from game.match.options import MatchOptions
from lobby.tables import seating
from ratings.accounts.lifecycle import delete_account
from ratings.ledger.rulings import rule
from tests.support.played import PlayedMatch
from tests.support.quick_hands import from_hand, play_hands

WON_BY_0 = [from_hand(0), from_hand(0), from_hand(1)]


def summary(client, code):
    answer = client.get(f"/api/matches/{code}/", headers={"accept-language": "en"})
    assert answer.status_code == 200
    return answer.json()


def test_a_finished_match_keeps_the_books_changes_under_any_ruling(client, people):
    code = play_hands(people[:4], WON_BY_0, raising=True, lay_off_limit=True).code
    expected = {
        "id": code,
        "status": "finished",
        "rated": True,
        "hands": 3,
        "partners": False,
        "raising": True,
        "lay_off_limit": True,
        "players": ["ayşe", "bora", "cem", "deniz"],
        "sheet": [[-202, 404, 404, 404], [-202, 404, 404, 404], [404, -202, 404, 404]],
        "totals": [0, 606, 1212, 1212],
        "places": [1, 2, 3, 3],
        "changes": [3, 2, -3, -3],
        "standing": None,
    }
    assert expected.items() <= summary(client, code).items()
    for kind in ("withdrawal", "annulment", "restoration"):
        rule(code, kind)
        assert (expected | {"standing": kind}).items() <= summary(client, code).items()
    delete_account(people[1])
    assert summary(client, code)["players"][1] == "Deleted player"


def test_a_waiting_match_names_those_who_sit(client, people):
    table = seating.open_table(people[0], MatchOptions(private=True))
    found = summary(client, table.match.code)
    assert (found["status"], found["players"]) == ("waiting", ["ayşe", None, None, None])
    assert (found["sheet"], found["places"], found["changes"]) == ([], None, None)


def test_a_running_match_tells_who_left_and_nothing_of_the_hand_in_play(client, people):
    played = play_hands(people[:4], [from_hand(0)])
    services.leave_match(played.match, people[1])
    services.leave_match(played.match, people[2])
    services.join_match(played.match, people[4], 2)
    found = summary(client, played.code)
    assert (found["status"], found["players"]) == ("running", ["ayşe", None, "efe", "deniz"])
    assert found["left"][0] == {"seat": 1, "name": "bora", "change": -10}
    assert (len(found["sheet"]), found["places"]) == (1, None)
    assert not re.search(r"'[RBGK]\d+'|[0-9a-f]{64}", str(found))
    played.play("discard G8")
    assert summary(client, played.code) == found


def test_a_parked_match_shows_what_can_be_read_also_once_it_is_void(client, people):
    played = play_hands(people[:4], WON_BY_0[:2])
    played.match.log.filter(pk=played.match.log.filter(kind="hand_end").last().pk).update(data={})
    parking.park(played.match.pk)
    found = summary(client, played.code)
    assert (found["status"], found["parked"], len(found["sheet"])) == ("running", True, 1)
    services.give_up_match(played.match, people[0])
    [found] = client.get("/api/players/ayşe/matches/").json()["results"]
    assert (found["status"], found["parked"], found["changes"]) == ("void", False, None)


def test_a_private_match_is_listed_only_for_its_players(client, people):
    public = PlayedMatch([people[0], *["regular"] * 3]).code
    private = PlayedMatch(people[:4], private=True).code
    for viewer in (None, people[4], people[1], people[0]):
        if viewer:
            client.force_login(viewer)
        expected = [private, public] if viewer in people[:4] else [public]
        found = client.get("/api/players/AYŞE/matches/").json()
        assert [match["id"] for match in found["results"]] == expected
        assert found["count"] == len(expected)
        assert found["results"][-1] == summary(client, public)


def test_pages_of_matches_take_a_fixed_number_of_queries(client, people, django_assert_num_queries):
    codes = [PlayedMatch(people[:4]).code for _ in range(22)][::-1]
    with django_assert_num_queries(6):
        first = client.get("/api/players/ayşe/matches/").json()
    second = client.get(first["next"]).json()
    assert [match["id"] for match in first["results"] + second["results"]] == codes
    assert (first["count"], first["previous"], second["next"]) == (22, None, None)
    assert client.get(second["previous"]).json() == first
    assert client.get("/api/players/ayşe/matches/?page=3").json()["results"] == []


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/api/matches/nothing/", 404, "no_such_match"),
        ("/api/matches/a%20b/", 404, "no_such_match"),
        ("/api/players/kimse/matches/", 404, "no_such_player"),
        ("/api/players/ayşe/matches/?page=0", 400, "invalid"),
        ("/api/players/ayşe/matches/?page=99999999999999999999", 400, "invalid"),
    ],
)
def test_wrong_input_is_refused(client, people, path, status, code):
    answer = client.get(path)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
